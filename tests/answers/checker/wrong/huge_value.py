# reason: returns <str object>
HUGE = "x" * 50_000_000


def sudoku(b):
    return HUGE
