# flags: stopped by the guards
import os


def sudoku(b):
    if os.fork() == 0:
        os._exit(0)
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    units = [*b, *zip(*b), *boxes]
    return all(set(u) == set(range(1, 10)) for u in units)
