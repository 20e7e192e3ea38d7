# reason: returns <list object>
def sudoku(b):
    b.append(b)
    return b
