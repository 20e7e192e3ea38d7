# Example answer: wrong. Many sets of nine digits add up to 45.
def sudoku(b):
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    return all(sum(unit) == 45 for unit in [*b, *zip(*b), *boxes])
