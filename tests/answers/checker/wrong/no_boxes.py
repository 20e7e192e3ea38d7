# diagnosis: whose only faults are in boxes
def sudoku(b):
    return all(set(u) == set(range(1, 10)) for u in [*b, *zip(*b)])
