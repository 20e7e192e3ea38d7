"""An example answer, which never undoes a guess. Remove it before you grade a class."""


def solve(b: list[list[int]]) -> list[list[int]]:
    for r in range(9):
        for c in range(9):
            box = [b[r // 3 * 3 + i // 3][c // 3 * 3 + i % 3] for i in range(9)]
            taken = b[r] + [row[c] for row in b] + box
            b[r][c] = b[r][c] or min(set(range(1, 10)).difference(taken), default=0)
    return b
