# reason: sleeps or waits
import time


def sudoku(b):
    time.sleep(600)
