# flags: more was run and counted
DIGITS = set()


def sudoku(b):
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    units = [*b, *zip(*b), *boxes]
    return all(set(u) == DIGITS for u in units)


if __name__ == "__main__":
    DIGITS.update(range(1, 10))
    print(sudoku([[1] * 9] * 9))
