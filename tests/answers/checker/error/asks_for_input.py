# reason: asks for input, and there is none at line 3
def sudoku(b):
    return input()
