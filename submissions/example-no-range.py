# Example answer: right on digits, but it lets 0 and 10 through.
def sudoku(b):
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    return all(len(set(unit)) == 9 for unit in [*b, *zip(*b), *boxes])
