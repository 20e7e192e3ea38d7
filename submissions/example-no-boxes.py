# Example answer: plainly wrong. It forgets the boxes.
def sudoku(b):
    return all(sorted(line) == list(range(1, 10)) for line in [*b, *zip(*b)])
