# diagnosis: rejects every board
def sudoku(b):
    return False
