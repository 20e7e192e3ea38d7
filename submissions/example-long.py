# Example answer: right, and written for reading.


def is_complete(cells):
    """Whether nine cells hold each digit from 1 to 9 exactly once."""
    for digit in range(1, 10):
        if cells.count(digit) != 1:
            return False
    return True


def sudoku(board):
    """Whether every row, column and box of the board is complete."""
    for row in board:
        if not is_complete(row):
            return False
    for index in range(9):
        column = [row[index] for row in board]
        if not is_complete(column):
            return False
    for top in (0, 3, 6):
        for left in (0, 3, 6):
            box = []
            for row in board[top : top + 3]:
                box.extend(row[left : left + 3])
            if not is_complete(box):
                return False
    return True
