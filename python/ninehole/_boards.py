"""Validates, solves and makes boards."""

from __future__ import annotations

import html
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Union

from ninehole._bridge import InputError, ask, check_counts, to_json

Rows = list[list[int]]
Cell = tuple[int, int]
BoardLike = Union[str, Iterable[Iterable[int]]]
CagesLike = Iterable[tuple[int, Iterable[Cell]]]
Variant = Literal["classic", "diagonal", "killer"]


@dataclass(frozen=True)
class _BoardResult:
    board: Rows
    diagonal: bool = field(repr=False)
    cages: list[tuple[int, list[Cell]]] = field(repr=False)

    def _picture(
        self, caption: str, solution: Rows | None = None, marked: Iterable[Cell] = ()
    ) -> str:
        board = _request(self.board, "diagonal" if self.diagonal else "classic", self.cages)
        written = solution and _request(solution, "classic", ())
        svg = ask("draw", {"board": board, "solution": written, "marked": marked})
        return f"<div>{svg}<p>{html.escape(caption)}</p></div>"


@dataclass(frozen=True)
class Validation(_BoardResult):
    """Is true if the board wins. `cells` lists those at fault, as row and column from 0."""

    status: Literal["winning", "incomplete", "broken"]
    reason: str
    cells: list[Cell]

    def __bool__(self) -> bool:
        return self.status == "winning"

    def _repr_html_(self) -> str:
        return self._picture(": ".join(filter(None, (self.status, self.reason))), None, self.cells)


@dataclass(frozen=True)
class Solution(_BoardResult):
    """Is true if there is exactly one solution. `solutions` holds at most two."""

    status: Literal["one", "none", "several", "undecided"]
    solutions: list[Rows]

    @property
    def solution(self) -> Rows | None:
        """Return the solution, if it is the only one."""
        return self.solutions[0] if self else None

    def __bool__(self) -> bool:
        return self.status == "one"

    def _repr_html_(self) -> str:
        return self._picture(f"Solutions: {self.status}", next(iter(self.solutions), None))


@dataclass(frozen=True)
class Puzzle(_BoardResult):
    """Holds a board with its one solution."""

    solution: Rows = field(repr=False)
    difficulty: str

    def _repr_html_(self) -> str:
        return self._picture(self.difficulty)


def _request(board: BoardLike, variant: str, cages: CagesLike) -> dict[str, str]:
    text = board if isinstance(board, str) else to_json(board)
    try:
        for total, cells in cages or ():
            text += f"\ncage {total}: " + " ".join(f"r{r + 1}c{c + 1}" for r, c in cells)
    except (TypeError, ValueError):
        raise InputError("a cage is a pair: (total, [(row, column), ...])") from None
    return {"text": text, "variant": variant}


def _board_fields(reply: Any) -> tuple[Rows, bool, list[tuple[int, list[Cell]]]]:
    board = reply["board"]
    listed = [(total, [(r, c) for r, c in cells]) for total, cells in board["cages"]]
    return board["rows"], board["diagonal"], listed


def validate(
    board: BoardLike, *, variant: Variant = "classic", cages: CagesLike = ()
) -> Validation:
    """Say whether a board is winning, incomplete or broken."""
    reply = ask("validate", _request(board, variant, cages))
    cells = [(row, column) for row, column in reply["cells"]]
    return Validation(*_board_fields(reply), reply["status"], reply["reason"], cells)


def solve(board: BoardLike, *, variant: Variant = "classic", cages: CagesLike = ()) -> Solution:
    """Solve a puzzle, telling no solution, one and several apart. The board is not changed."""
    reply = ask("solve", _request(board, variant, cages))
    return Solution(*_board_fields(reply), reply["status"], reply["solutions"])


def generate(
    holes: int | None = None,
    *,
    minimal: bool = False,
    difficulty: Literal["easy", "medium", "hard", "expert", "fiendish"] | None = None,
    symmetry: str = "none",
    variant: Variant = "classic",
    size: int = 9,
    seed: int | None = None,
) -> Puzzle:
    """Make a puzzle with one solution. With no options, make a full grid or a killer."""
    check_counts(holes=holes, size=size, seed=seed)
    if minimal and holes is not None:
        raise InputError("give `holes` or `minimal`, not both")
    options = {"holes": holes, "minimal": minimal, "difficulty": difficulty, "symmetry": symmetry}
    seed = secrets.randbits(53) if seed is None else seed
    reply = ask("generate", {**options, "variant": variant, "size": size, "seed": seed})
    return Puzzle(*_board_fields(reply), reply["solution"], reply["difficulty"])


def cages(
    cells: int | None = None,
    total: int | None = None,
    *,
    including: Iterable[int] = (),
    excluding: Iterable[int] = (),
    size: int = 9,
) -> list[list[int]]:
    """List the sets of different digits that can fill a killer cage."""
    check_counts(cells=cells, total=total, size=size)
    filters = {"cells": cells, "total": total, "including": including, "excluding": excluding}
    sets: list[list[int]] = ask("cages", {**filters, "size": size})
    return sets
