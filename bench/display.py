"""Figures go to stdout as Markdown, and progress to stderr."""

from __future__ import annotations

import sys
from collections.abc import Sequence


def progress(message: str) -> None:
    print(f"... {message}", file=sys.stderr, flush=True)


def section(title: str, caption: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a table whose first column holds labels and whose others hold figures."""
    widths = [max(4, *map(len, column)) for column in zip(head, *rows)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    print(f"\n## {title}\n\n{caption}\n")
    for label, *figures in (head, rule, *rows):
        cells = [label.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]
        print(f"| {' | '.join(cells)} |", flush=True)
