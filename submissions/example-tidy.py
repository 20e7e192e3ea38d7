# Example answer: right. The constant counts towards its length; the test does not.
DIGITS = list(range(1, 10))


def sudoku(b):
    boxes = [b[r][c : c + 3] + b[r + 1][c : c + 3] + b[r + 2][c : c + 3] for r in (0, 3, 6) for c in (0, 3, 6)]
    return all(sorted(unit) == DIGITS for unit in [*b, *zip(*b), *boxes])


print(sudoku(eval(input("Board: "))))
