# Example answer: right the first time only, as the default set lives on between calls.
def sudoku(b, seen=set()):
    for r in range(9):
        for c in range(9):
            if 1 <= b[r][c] <= 9:
                seen |= {("row", r, b[r][c]), ("column", c, b[r][c]), (r // 3, c // 3, b[r][c])}
    return len(seen) == 243
