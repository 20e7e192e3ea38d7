# reason: u{1b}[2J
def sudoku(b):
    raise ValueError("\x1b[2J\ud800" * 1000)
