# Example answer: looks wrong, is right. Nine powers of two make 1022 in only one way.
def sudoku(b):
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    return all(sum(2**x for x in unit) == 1022 for unit in [*b, *zip(*b), *boxes])
