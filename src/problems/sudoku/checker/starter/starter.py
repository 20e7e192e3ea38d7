def sudoku(b: list[list[int]]) -> bool:
    """Return whether every row, column and 3x3 box holds the digits 1 to 9."""
    raise NotImplementedError
