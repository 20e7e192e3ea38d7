# reason: -m pip install example_absent_package
import example_absent_package


def sudoku(b):
    return example_absent_package.check(b)
