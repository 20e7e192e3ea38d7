# The runner may fill a list again for the next call, but never one that the answer has kept.
kept = []


def sudoku(b):
    assert all(repr(part) == text for part, text in kept[-4:])
    part = [b, b[0], b[8], []][len(kept) % 4]
    kept.append((part, repr(part)))
    boxes = [
        sum((row[c : c + 3] for row in b[r : r + 3]), []) for r in (0, 3, 6) for c in (0, 3, 6)
    ]
    return all({*unit} == {*range(1, 10)} for unit in [*b, *zip(*b), *boxes])
