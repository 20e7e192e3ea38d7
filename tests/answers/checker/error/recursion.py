# reason: recurses too deeply
def sudoku(b):
    return sudoku(b)
