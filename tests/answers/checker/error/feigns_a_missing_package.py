# reason: raises ModuleNotFoundError
def sudoku(b):
    raise ModuleNotFoundError("gone", name="json")
