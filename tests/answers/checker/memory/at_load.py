# reason: limit of 200 MB
TABLE = [0] * 10**10


def sudoku(b):
    return TABLE[0]
