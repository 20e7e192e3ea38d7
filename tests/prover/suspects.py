"""Prints checkers of one kind, a line of JSON each, for `checker/proof/tests.rs` to decide.

The standard input lists a suite's boards. Each line has a checker's formulas, and says whether the
checker itself passes those boards.
"""

import ast
import contextlib
import io
import json
import os
import random
import sys
import warnings

from programs import Writer
from translating import SUDOKU, by_python, translated

sys.path.insert(0, str(SUDOKU.parents[2] / "tools"))
import mutate

ROUNDS = int(os.environ.get("NINEHOLE_FUZZ_ROUNDS", 60))
RIGHT = """
def right(b):
    boxes = [b[r][c:c+3] + b[r+1][c:c+3] + b[r+2][c:c+3] for r in (0, 3, 6) for c in (0, 3, 6)]
    return all(set(unit) == set(range(1, 10)) for unit in [*b, *zip(*b), *boxes])
"""


def catalogue():
    for path in sorted((SUDOKU / "checker/catalogue/wrong").glob("*.py")):
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                yield f"{path.read_text()}\nsudoku = {node.name}"


def mutants():
    found = []
    for file, entries in mutate.CHECKERS.items():
        for entry in entries.split():
            found += mutate.mutants(mutate.extract(mutate.ROOT / file, entry))
    found = list(dict.fromkeys(found))
    return random.Random(0).sample(found, min(ROUNDS, len(found)))


def generated():
    """Spoil a right checker with a random program, unless that happens to make no difference."""
    for rng in map(random.Random, range(ROUNDS)):
        joined = rng.choice(["right(b) and odd(b)", "right(b) or odd(b)", "odd(b) != right(b)"])
        yield f"{Writer(False).program(rng)}{RIGHT}odd = sudoku\nsudoku = lambda b: {joined}"


def passes(source, boards):
    names = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(source, names)
        return all(by_python(names["sudoku"], cells) is wins for cells, wins in boards)


warnings.simplefilter("ignore")
boards = json.load(sys.stdin)
for source in globals()[sys.argv[1]]():
    if formula := translated(source):
        line = [source, passes(source, boards), formula, translated(source, (1, 9))]
        print(json.dumps(line), flush=True)
