"""A formula must say of every board just what Python does with it, or else not be given.

With `--numpy`, the programs use numpy too.
"""

import os
import random
import re
import sys
import textwrap
import unittest
import warnings
from pathlib import Path

from programs import Writer
from translating import by_python, translated

ROUNDS = int(os.environ.get("NINEHOLE_FUZZ_ROUNDS", 400))
LOOPS_OVER_A_SET = r" for [xy].* in .*(\{|set\(|\b[sd]\b)|\.is[sd]"
warnings.simplefilter("ignore")


def by_formula(formula, cells):
    values, tables = [0, 1], formula["tables"]

    def of(term):
        return 1 - values[-term] if term < 0 else values[term]

    rules = {
        "constant": lambda value: value,
        "cell": lambda cell: cells[cell] + 1,
        "map": lambda term, table: tables[table][of(term)],
        "pair": lambda one, other, width, table: tables[table][of(one) * width + of(other)],
        "choose": lambda test, then, otherwise: of(then if of(test) else otherwise),
        "all": lambda *terms: int(all(map(of, terms))),
        "sum": lambda *terms: sum(map(of, terms)),
        "within": lambda term, least, most: int(least <= of(term) <= most),
        "remainder": lambda term, divisor: of(term) % divisor,
    }
    for node in formula["nodes"]:
        ((kind, parts),) = node.items()
        values.append(rules[kind](*parts) if isinstance(parts, list) else rules[kind](parts))
    return "fails" if any(map(of, formula["failures"])) else bool(of(formula["accepts"]))


def compare(source, rng):
    """Check the program's formula on some boards, and return the outcomes that were seen."""
    formula, names, outcomes = translated(source), {}, set()
    exec(source, names)
    for _ in range(40 if formula else 0):
        cells = rng.choices(rng.choice([range(-1, 12), range(4), range(1, 3)]), k=81)
        said, seen = by_formula(formula, cells), by_python(names["sudoku"], cells)
        # In the unknown order of a set, a formula may fear an exception that does not come.
        is_wary = said == "fails" and re.search(
            r" for [xy].* in .*(\{|set\(|\b[sd]\b)|\.is[sd]", source
        )
        assert said == seen or is_wary, f"{said}, not {seen}, for {cells} in:\n{source}"
        outcomes.add(seen)
    return outcomes


TRAP = """\
def trap(t):
{}
def outcome(t):
    try: return trap(t)
    except Exception: return "raised"
"""


class Translation(unittest.TestCase):
    def test_traps(self):
        name, start = "traps.txt", ""
        if "--numpy" in sys.argv:
            name, start = "traps-numpy.txt", "import numpy as np\n"
        bodies = (Path(__file__).parent / name).read_text().split("\n\n")[1:]
        self.assertGreater(len(bodies), 10)
        for body in bodies:
            source, names = start + TRAP.format(textwrap.indent(body, "    ")), {}
            exec(source, names)
            seen = [names["outcome"](t) for t in (False, True)]
            seen = [it.item() if hasattr(it, "item") else it for it in seen]
            source += f"sudoku = lambda b: bool(outcome(b[0][0] > 1) == {seen!r}[b[0][0] > 1])"
            compare(source, random.Random(0))

    def test_generated_programs(self):
        writer = Writer(has_numpy="--numpy" in sys.argv)
        outcomes = [compare(writer.program(rng), rng) for rng in map(random.Random, range(ROUNDS))]
        self.assertGreater(sum({True, False} <= seen for seen in outcomes), ROUNDS // 4)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], warnings="ignore")
