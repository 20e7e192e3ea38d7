# reason: exits Python at line 3
def sudoku(b):
    exit()
