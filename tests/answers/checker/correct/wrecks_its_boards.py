# Whatever an answer leaves of one board, the next is nine lists of their own.
class Row(list):
    pass


WRECKS = [
    "b[1] = b[0]",
    "b[4].append(1)",
    "b[8].pop()",
    "b.pop()",
    "b.append(b)",
    "b[2] = Row(b[2])",
    "b[3] = tuple(b[3])",
    "b[5][5] = b[6]",
    "b[7][0] = None",
]
WRECKS = [compile(wreck, "wreck", "exec") for wreck in WRECKS]


def sudoku(b):
    assert [(type(row), len(row)) for row in b] == [(list, 9)] * 9 and len({*map(id, b)}) == 9
    boxes = [
        sum((row[c : c + 3] for row in b[r : r + 3]), []) for r in (0, 3, 6) for c in (0, 3, 6)
    ]
    wins = all({*unit} == {*range(1, 10)} for unit in [*b, *zip(*b), *boxes])
    WRECKS.append(WRECKS.pop(0))
    exec(WRECKS[0], {"b": b, "Row": Row})
    return wins
