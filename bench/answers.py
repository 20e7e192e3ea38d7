"""Correct answers in ordinary student and golf styles, each with its own text."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from string import Template

BOARD_NAMES = ("b", "board", "grid", "g", "puzzle", "m", "table", "rows", "game", "square", "bd")
INDEX_NAMES = ("ijk", "rcd", "xyz", "pqt", "uvw")


@dataclass(frozen=True)
class Style:
    """A frame whose `$checks` are the row, column and box checks, joined in any order."""

    frame: str
    joiner: str
    checks: tuple[str, str, str]

    def write(self, board: str, rng: random.Random) -> str:
        checks = self.joiner.join(rng.sample(self.checks, 3))
        names = dict(zip("ijk", rng.choice(INDEX_NAMES)), b=board)
        return Template(self.frame.replace("$checks", checks)).substitute(names) + "\n"


SET_LOOPS = Style(
    "def sudoku($b):\n    digits = set(range(1, 10))\n$checks\n    return True",
    "\n",
    (
        "    for row in $b:\n        if set(row) != digits:\n            return False",
        "    for col in zip(*$b):\n        if set(col) != digits:\n            return False",
        "    for $i in (0, 3, 6):\n"
        "        top, mid, low = $b[$i:$i + 3]\n"
        "        for $j in (0, 3, 6):\n"
        "            if set(top[$j:$j + 3] + mid[$j:$j + 3] + low[$j:$j + 3]) != digits:\n"
        "                return False",
    ),
)
ROW = "$b[$i]"
COLUMN = "[$b[$j][$i] for $j in range(9)]"
BOX = "[$b[$i // 3 * 3 + $j // 3][$i % 3 * 3 + $j % 3] for $j in range(9)]"
GOLF_BOXES = "[sum((l[$i%3*3:][:3]for l in $b[$i//3*3:][:3]),[])for $i in range(9)]"


def each_unit(check: str) -> tuple[str, str, str]:
    """Spell `check` for row, column and box number `$i`."""
    return check.replace("$unit", ROW), check.replace("$unit", COLUMN), check.replace("$unit", BOX)


SORTED_LOOP = Style(
    "def sudoku($b):\n    for $i in range(9):\n$checks\n    return True",
    "\n",
    each_unit("        if sorted($unit) != list(range(1, 10)):\n            return False"),
)
COUNTS = Style(
    "def sudoku($b):\n$checks\n    return True",
    "\n",
    each_unit(
        "    for $i in range(9):\n"
        "        unit = $unit\n"
        "        for $k in range(1, 10):\n"
        "            if unit.count($k) != 1:\n"
        "                return False"
    ),
)
HELPER_FUNCTION = Style(
    "def complete(cells):\n    return sorted(cells) == [1, 2, 3, 4, 5, 6, 7, 8, 9]\n\n\n"
    "def sudoku($b):\n    for $i in range(9):\n$checks\n    return True",
    "\n",
    each_unit("        if not complete($unit):\n            return False"),
)
FLAG = Style(
    "def sudoku($b):\n    won = True\n    for $i in range(9):\n$checks\n    return won",
    "\n",
    each_unit("        if set($unit) != {1, 2, 3, 4, 5, 6, 7, 8, 9}:\n            won = False"),
)
SEEN_CELLS = Style(
    "def sudoku($b):\n"
    "    seen = set()\n"
    "    for $i in range(9):\n"
    "        for $j in range(9):\n"
    "            $k = $b[$i][$j]\n"
    "            if $k < 1 or $k > 9:\n"
    "                return False\n"
    "            for key in ($checks):\n"
    "                if key in seen:\n"
    "                    return False\n"
    "                seen.add(key)\n"
    "    return True",
    ", ",
    ("('row', $i, $k)", "('col', $j, $k)", "('box', $i // 3, $j // 3, $k)"),
)
COMPREHENSIONS = Style(
    "def sudoku($b):\n    units = []\n$checks\n"
    "    return all(sorted(unit) == list(range(1, 10)) for unit in units)",
    "\n",
    each_unit("    units += [$unit for $i in range(9)]"),
)
ALL_CHAIN = Style(
    "def sudoku($b):\n    digits = set(range(1, 10))\n    return ($checks)",
    "\n            and ",
    each_unit("all(set($unit) == digits for $i in range(9))"),
)
GOLF_UNITS = Style(
    "sudoku=lambda $b:all({*$k}=={*range(1,10)}for $k in[$checks])",
    ",",
    ("*$b", "*zip(*$b)", "*" + GOLF_BOXES),
)
GOLF_KEYS = Style(
    "sudoku=lambda $b:243==len({$k for $i in range(81)"
    "if 0<($j:=$b[$i//9][$i%9])<10 for $k in[$checks]})",
    ",",
    ("($j,$i//9)", "($j,$i%9+9)", "($j,$i//27,$i%9//3)"),
)

STYLES = (
    SET_LOOPS,
    SORTED_LOOP,
    COUNTS,
    HELPER_FUNCTION,
    FLAG,
    SEEN_CELLS,
    COMPREHENSIONS,
    ALL_CHAIN,
    GOLF_UNITS,
    GOLF_KEYS,
)
CHEAPEST = SET_LOOPS


def generate(count: int, styles: Sequence[Style] = STYLES) -> list[str]:
    """Take the styles in turn. No two answers of one style give the board the same name."""
    rng = random.Random(0)
    answers = []
    for index in range(count):
        turn, style = divmod(index, len(styles))
        suffix, name = divmod(turn, len(BOARD_NAMES))
        answers.append(styles[style].write(f"{BOARD_NAMES[name]}{suffix or ''}", rng))
    assert len(set(answers)) == count
    return answers


def by_student(answers: Sequence[str]) -> dict[str, str]:
    return {f"student{index:06}": answer for index, answer in enumerate(answers)}
