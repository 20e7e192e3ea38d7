# reason: crashes Python (segmentation fault)
import ctypes


def sudoku(b):
    return ctypes.string_at(0)
