"""Tests of `sudoku_function(b)`, made by ninehole.

The answer is `solution.py`, `answer.py` or `sudoku_function.py`, beside this file or in the
current folder. To test another file: ANSWER=path/to/file.py pytest
"""

import os
import runpy
from collections.abc import Callable
from pathlib import Path

import pytest

Board = list[list[int]]
# Each board under its turn, since some mistakes show only when winning and losing ones are mixed.
Boards = dict[int, Board]

TRUTHY = False

WINNING: Boards = {}

LOSING: Boards = {}


@pytest.fixture(scope="module")
def answer() -> Callable[[Board], object]:
    names = ("solution.py", "answer.py", "sudoku_function.py")
    files = [folder / name for folder in (Path(__file__).parent, Path()) for name in names]
    file = os.environ.get("ANSWER") or next((str(f) for f in files if f.is_file()), None)
    if file is None:
        pytest.fail(f"found none of {names}; set ANSWER to the file", pytrace=False)
    function: Callable[[Board], object] = runpy.run_path(file)["sudoku_function"]
    return function


def test_every_board(answer: Callable[[Board], object]) -> None:
    for turn, board in sorted({**WINNING, **LOSING}.items()):
        got = answer([list(row) for row in board])
        boolean = TRUTHY or type(got).__name__ in ("bool", "bool_")
        if not boolean or bool(got) != (turn in WINNING):
            rows = "\n".join(map(str, board))
            pytest.fail(f"returned {got!r}, not {turn in WINNING}, for\n{rows}", pytrace=False)
