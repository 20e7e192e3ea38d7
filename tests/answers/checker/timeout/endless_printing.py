# output: again
def sudoku(b):
    while True:
        print("again")
