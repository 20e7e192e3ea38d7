from typing import Optional


def solve(b: list[list[int]]) -> Optional[list[list[int]]]:
    """Return the board with every 0 filled in, or None if it has no solution."""
    raise NotImplementedError
