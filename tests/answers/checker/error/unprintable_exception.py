# reason: raises an exception
class Odd(Exception):
    def __str__(self):
        raise self


def sudoku(b):
    raise Odd
