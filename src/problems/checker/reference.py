"""The known-good answer, which runs first to prove the set-up."""


def answer(board: list[list[int]]) -> bool:
    columns = [list(column) for column in zip(*board)]
    corners = [(top, left) for top in (0, 3, 6) for left in (0, 3, 6)]
    boxes = [[n for row in board[r : r + 3] for n in row[c : c + 3]] for r, c in corners]
    digits = set(range(1, 10))
    return all(set(unit) == digits for unit in board + columns + boxes)
