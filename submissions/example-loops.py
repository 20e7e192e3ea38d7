# Example answer: never finishes, as `row` never grows.
def sudoku(b):
    row, fine = 0, True
    while row < 9:
        fine = fine and sorted(b[row]) == list(range(1, 10))
    return fine
