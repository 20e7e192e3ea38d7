"""Verdicts as HTML for a notebook. Everything that is given is escaped."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from math import isqrt
from typing import Any


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def row(tag: str, cells: Iterable[object]) -> str:
        texts = ("" if cell is None else escape(str(cell)) for cell in cells)
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{t}</{tag}>' for t in texts)

    # The classes keep MathJax from reading a student's dollar signs.
    body = "".join(row("td", cells) for cells in rows)
    return f'<table class="tex2jax_ignore mathjax_ignore">{row("th", head)}{body}</table>'


def board(example: dict[str, Any]) -> str:
    cells = example.get("board", [])
    if not cells and "wanted" not in example:
        cells = [cell for row in example["args"][0] for cell in row]
    size = isqrt(len(cells))
    rows = ""
    for r in range(size):
        rows += '<tr style="background:none">'
        for c in range(size):
            style = "min-width:1.6em;padding:2px;text-align:center;border:1px solid #aaa;"
            style += "border-top:2px solid;" * (r % isqrt(size) == 0)
            style += "border-left:2px solid;" * (c % (size // isqrt(size)) == 0)
            text = escape(str(cells[r * size + c]))
            marked = [r, c] in example.get("cells", [])
            style += "background:#fce8e6;color:#b3261e;font-weight:bold" * marked
            rows += f'<td style="{style}">{text}</td>'
    style = "border:2px solid;border-collapse:collapse;margin:.5em 0;width:auto;table-layout:auto"
    return rows and f'<table style="{style}">{rows}</table>'


def remarks(stored: dict[str, Any]) -> list[str]:
    adds_something = "diagnosis" in stored and not stored.get("diagnosis_in_reason")
    found = [f"Diagnosis: {stored['diagnosis']}."] if adds_something else []
    if proof := stored.get("proof"):
        least, most = proof["values"]
        proved = f"It is proved right for every board with cells in {least}..{most}."
        tested = "It is tested only, not proved, which costs no mark. The proof stopped because"
        found.append(proved if proof["status"] == "proved" else f"{tested} {proof['reason']}.")
    failed = (test for test in stored.get("tests", []) if not test["passed"])
    found += [f"{test['name']}: {test['reason']}" for test in failed]
    return found + [f"Note: {flag}." for flag in stored["flags"]]


def passages(stored: dict[str, Any]) -> list[tuple[str, str]]:
    """Return the input and the outputs of the failing case, each after its label."""
    return [(it["label"], it["text"]) for it in (stored["counterexample"] or {}).get("texts", [])]


def answer(stored: dict[str, Any], lines: Iterable[str] | None = None) -> str:
    colour = "#2e9b5f" if stored["status"] == "correct" else "#e0524a"
    if lines is None:
        lines = [] if stored["length"] is None else [f"Length: {stored['length']}."]
    status = f'<b style="color:{colour}">{escape(stored["status"])}</b>'
    verdict = f"<p>{escape(stored['question'])}: {status}: {escape(stored['reason'])}</p>"
    drawn = board(stored["counterexample"]) if stored["counterexample"] else ""
    drawn += "".join(f"<p>{escape(a)}:</p><pre>{escape(b)}</pre>" for a, b in passages(stored))
    rest = "".join(f"<p>{escape(line)}</p>" for line in [*remarks(stored), *lines])
    return f'<div class="tex2jax_ignore mathjax_ignore">{verdict}{drawn}{rest}</div>'
