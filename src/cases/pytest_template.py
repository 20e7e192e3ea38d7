"""Tests of `sudoku_function(b)`, made by ninehole.

The answer is `solution.py`, `answer.py` or `sudoku_function.py`, beside this file or in the
current folder. To test another file: ANSWER=path/to/file.py pytest
"""

import ast
import contextlib
import copy
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

# A list of rows; or for a killer, a pair of that and its cages.
Board = Any
# Each board under its turn, since some mistakes show only when winning and losing ones are mixed.
Boards = dict[int, Board]

TRUTHY = False

WINNING: Boards = {}

LOSING: Boards = {}


@pytest.fixture(scope="module")
def answer() -> Callable[..., object]:
    usual = ("solution.py", "answer.py", "sudoku_function.py")
    files = [folder / name for folder in (Path(__file__).parent, Path()) for name in usual]
    file = os.environ.get("ANSWER") or next((str(f) for f in files if f.is_file()), None)
    if file is None:
        pytest.fail(f"found none of {usual}; set ANSWER to the file", pytrace=False)
    names: dict[str, Callable[..., object]] = {}
    # One statement at a time, so that the file's own failing tests and demos cost nothing.
    for statement in ast.parse(Path(file).read_bytes()).body:
        with contextlib.suppress(Exception, SystemExit):
            exec(compile(ast.Module([statement], []), file, "exec"), names)
    return names["sudoku_function"]


def test_every_board(answer: Callable[..., object]) -> None:
    for turn, board in sorted({**WINNING, **LOSING}.items()):
        got = answer(*copy.deepcopy(board if isinstance(board, tuple) else (board,)))
        boolean = TRUTHY or type(got).__name__ in ("bool", "bool_")
        if not boolean or bool(got) != (turn in WINNING):
            rows = "\n".join(map(str, board))
            pytest.fail(f"returned {got!r}, not {turn in WINNING}, for\n{rows}", pytrace=False)
