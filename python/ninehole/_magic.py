"""The `%%golf` cell magic."""

from __future__ import annotations

import contextlib
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from IPython.core.error import UsageError

from ninehole import _display
from ninehole._bridge import GraderError, InputError, ask
from ninehole._grading import Answer, check


@contextlib.contextmanager
def reporting_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, GraderError) as error:
        print(f"%%golf: {error}", file=sys.stderr)


class Golf:
    def __init__(self, shell: Any) -> None:
        self.shell = shell

    def run(self, line: str, cell: str) -> None:
        """Run the cell, then try its answer on practice cases and measure it.

        `%%golf ID` names the question, where the rubric has several for one function.
        A program is only tried on its cases, since here it would wait for input.
        """
        questions: list[dict[str, Any]] = []
        with reporting_errors():
            questions = self.questions(line.strip(), cell)
        is_program = any(question["is_program"] for question in questions)
        has_run = is_program or self.shell.run_cell(cell).success
        with reporting_errors():
            for question in questions:
                answer = self.check(question, cell)
                lines = standing(question, answer)
                plain = [f"{answer.question}: {answer.status}: {answer.reason}"]
                plain += [f"{label}:\n{text}" for label, text in _display.passages(answer._stored)]
                plain += _display.remarks(answer._stored) + lines
                page = _display.answer(answer._stored, lines)
                self.shell.display_pub.publish({"text/plain": "\n".join(plain), "text/html": page})
        if not has_run:
            # So that "run all" stops here, as it would without the magic.
            raise UsageError("the cell raised the error above")

    def questions(self, wanted: str, cell: str) -> list[dict[str, Any]]:
        known: list[dict[str, Any]] = ask("questions", cell)
        named = [question for question in known if wanted in ("", question["id"])]
        if not named:
            raise InputError(f"there is no question `{wanted}`. Is rubric.yaml in this folder?")
        # Otherwise an earlier run's definition would be judged. Packed code hides the name.
        found = [q for q in named if q["is_mentioned"] or wanted and q["is_packed"]]
        if len(named) == 1 and not named[0]["function"]:
            return named
        if not found:
            names = " or ".join(f"`{q['function']}`" for q in named if q["function"])
            if not names:
                raise InputError(f"name the question, as in `%%golf {named[0]['id']}`.")
            raise InputError(f"this cell does not define {names}. Check the spelling.")
        return found

    def check(self, question: dict[str, Any], cell: str) -> Answer:
        """Grade the cells that have been run as a notebook, since helpers in them count."""
        earlier: list[str] = self.shell.history_manager.input_hist_raw[1:]
        if earlier and earlier[-1].lstrip().startswith("%%golf"):
            earlier.pop()
        if question["length"]["count"] == "file":
            earlier = []
        # A cell that was run again is in the notebook only once.
        sources = reversed(dict.fromkeys(reversed([*earlier, f"%%golf {question['id']}\n{cell}"])))
        cells = [{"cell_type": "code", "source": source} for source in sources]
        with tempfile.TemporaryDirectory(prefix="ninehole-") as scratch:
            notebook = Path(scratch, "answer.ipynb")
            notebook.write_text(json.dumps({"nbformat": 4, "cells": cells}))
            return check(notebook, question=question["id"], practice=True)


def standing(question: dict[str, Any], answer: Answer) -> list[str]:
    """Word the length, and the distance to the next bonus."""
    if answer.length is None:
        return []
    unit = "characters" if question["length"]["unit"] == "chars" else "bytes"
    lines = [f"Length: {answer.length} {unit}."]
    if question["length"]["count"] == "file" and not question["is_program"]:
        lines += ["That is this cell alone. Marking counts every code cell, so hand in no others."]
    missed = [(b["under"], b["points"]) for b in question["bonus"] if b["under"] <= answer.length]
    if missed:
        under, points = max(missed)
        lines += [f"Next bonus: {points} more for under {under}. Cut {answer.length + 1 - under}."]
    elif question["bonus"]:
        lines += ["Every bonus is earned." if answer else "Short enough for every bonus."]
    return lines
