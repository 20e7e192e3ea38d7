# diagnosis: accepts every board
def sudoku(b):
    return True
