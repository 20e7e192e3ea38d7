"""An example answer, which forgets the boxes. Remove it before you grade a class."""


def sudoku(b: list[list[int]]) -> bool:
    return all(sorted(line) == list(range(1, 10)) for line in [*b, *zip(*b)])
