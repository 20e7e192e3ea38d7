# status: wrong
import itertools

CALLS = itertools.count()


def sudoku(b):
    return next(CALLS) % 5 == 0
