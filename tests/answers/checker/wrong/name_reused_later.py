# flags: later code changes a name
SIZE = 9


def sudoku(b):
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    units = [*b, *zip(*b), *boxes]
    return all(set(u) == set(range(1, SIZE + 1)) for u in units)


SIZE = 100
