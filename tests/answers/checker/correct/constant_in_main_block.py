# flags: []
def sudoku(b):
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    units = [*b, *zip(*b), *boxes]
    return all(set(u) == DIGITS for u in units)


if __name__ == "__main__":
    DIGITS = set(range(1, 10))
