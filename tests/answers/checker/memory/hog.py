# reason: limit of 200 MB
def sudoku(b):
    hoard = []
    while True:
        hoard.append(bytes(1 << 22))
