"""An example answer, which is right. Remove it before you grade a class."""


def sudoku(b: list[list[int]]) -> bool:
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    return all(sorted(unit) == list(range(1, 10)) for unit in [*b, *zip(*b), *boxes])
