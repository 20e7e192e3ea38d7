# reason: does not finish
def sudoku(b):
    while True:
        pass
