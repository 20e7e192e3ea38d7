# reason: does not finish
def sudoku(b):
    return 9**9**9
