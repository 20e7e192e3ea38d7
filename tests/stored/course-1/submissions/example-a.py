from itertools import combinations


def sudoku(b):
    boxes = [b[r][c : c + 2] + b[r + 1][c : c + 2] for r in (0, 2) for c in (0, 2)]
    return all({*unit} == {1, 2, 3, 4} for unit in [*b, *zip(*b), *boxes])


def solve(b):
    for r, c in ((r, c) for r in range(4) for c in range(4) if not b[r][c]):
        box = [n for row in b[r // 2 * 2 :][:2] for n in row[c // 2 * 2 :][:2]]
        for b[r][c] in {1, 2, 3, 4} - {*b[r], *box, *(row[c] for row in b)}:
            if solve(b):
                return b
        b[r][c] = 0
        return None
    return b


def cages(n, total):
    return [way for way in combinations(range(1, 10), n) if sum(way) == total]
