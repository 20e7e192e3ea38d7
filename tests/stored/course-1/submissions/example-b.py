def sudoku(b):
    return all(len({*row}) == 4 for row in b)


def roman(n):
    return "I" * n
