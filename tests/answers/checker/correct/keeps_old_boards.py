# flags: []
KEPT = []


def sudoku(b):
    assert all(kept == copy for kept, copy in KEPT[-2:])
    KEPT.append((b, [row[:] for row in b]) if b[0][0] % 2 else (b[4], b[4][:]))
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    verdict = all(set(u) == set(range(1, 10)) for u in [*b, *zip(*b), *boxes])
    if not b[0][0] % 2:
        b[1] = b[2]
    return verdict
