# Example answer: does not compile.
def sudoku(b):
    for row in b
        if len(set(row)) != 9:
            return False
    return True
