# flags: []
import os
import sys


def sudoku(b):
    print("\ud800\x1b[2J")
    sys.stdout.buffer.write(b"\xff\xfe")
    os.write(2, b"\xff")
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    units = [*b, *zip(*b), *boxes]
    return all(set(u) == set(range(1, 10)) for u in units)
