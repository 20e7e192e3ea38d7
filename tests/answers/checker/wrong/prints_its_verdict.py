# diagnosis: prints its result instead of returning it
def sudoku(b):
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    units = [*b, *zip(*b), *boxes]
    return print(all(set(u) == set(range(1, 10)) for u in units))
