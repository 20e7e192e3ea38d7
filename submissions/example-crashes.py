# Example answer: counts from 1, and runs off the board.
def sudoku(b):
    columns = [[b[r][c] for r in range(1, 10)] for c in range(1, 10)]
    return all(set(line) == set(range(1, 10)) for line in b + columns)
