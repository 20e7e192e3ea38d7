"""Lets the known solvers take a string and return a candidate dict."""

from typing import Any, Callable


def adapt(solve: Callable[[list[list[int]]], Any]) -> Callable[[str], Any]:
    def solve_string(text: str) -> Any:
        board = [[int(c) for c in text[at : at + 9].replace(".", "0")] for at in range(0, 81, 9)]
        result = solve(board)
        if result is False or result is None and 0 in sum(board, []):
            return False
        rows = board if result is None or result is True else result
        names = (letter + digit for letter in "ABCDEFGHI" for digit in "123456789")
        return dict(zip(names, (str(n or 123456789) for row in rows for n in row)))

    return solve_string
