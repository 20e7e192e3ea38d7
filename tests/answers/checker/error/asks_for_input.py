# reason: asks for keyboard input at line 3
def sudoku(b):
    return input()
