# reason: only in a comment
# def sudoku(b):
#     return True
