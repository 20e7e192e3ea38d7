"""Check that whatever works when a whole file runs also works once ninehole has cut it.

Each generated program builds up some state in roundabout ways, among demos and other questions.
Plain Python or IPython runs it to its end, and `f` then tells whether that same state is there.
"""

from __future__ import annotations

import argparse
import contextlib
import io
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

START = ["A = [1]", "B = {'k': [2]}", "N = 3", "def g(x):\n    return x + N"]
# In each of these, a `#` becomes a digit.
STATEMENTS = [
    "A.append(#)",
    "A += [#]",
    "A = A + [N]",
    "A[0] = #",
    "del A[1:]",
    "B['k'].append(#)",
    "B = {'k': A}",
    "N += #",
    "N, M = #, N",
    "C = A\nC.append(#)",
    "C = B.get('k')\nC.insert(0, #)",
    "for row in B.values():\n    row.append(#)",
    "for N in range(1, 2 + #):\n    pass",
    "[A.append(i) for i in range(2)]",
    "print(N := #)",
    "print(A.append(#))",
    "assert not A.append(#)",
    "assert g(1) > 0",
    "def put(x, into):\n    into.append(x)\nput(#, A)",
    "def put(x, into=A):\n    into.append(x)\nput(#)",
    "def put(into):\n    into.append(#)\ndef fill(x):\n    put(x)\nfill(into := A)",
    "def setup():\n    global N\n    N = #\nsetup()",
    "def setup():\n    global N\n    N = #\nif __name__ == '__main__':\n    setup()",
    "def g(x):\n    return x * #",
    "g = (lambda old: lambda x: old(x) + #)(g)",
    "def register(h):\n    A.append(#)\n    return h\n@register\ndef other(): pass",
    "class K:\n    A.append(#)",
    "class K:\n    def __init__(self, x):\n        x.append(#)\nK(A)",
    "import heapq\nheapq.heappush(A, #)",
    "from math import *\nN = floor(pi * #)",
    "import operator\noperator.iadd(A, [#])",
    "list(map(A.append, [#]))",
    "globals()['N'] = #",
    "try:\n    N = int('x')\nexcept ValueError:\n    N = #",
    "if __name__ == '__main__':\n    N = #\n    print(g(N))",
    "if N > 4:\n    A = [#]\nelse:\n    B['k'] = [#]",
    "while len(A) < #:\n    A.append(N)",
    "def other(A):\n    A.append(#)\nother([])",
    "print(A, B)",
    "unused = sorted(A)",
]
MAGICS = [
    "%time A.append(#)",
    "N = %time # + 1",
    "%%time\nN = #",
    "%%capture\nA.append(#)",
    "%%timeit -n1 -r1\nN = 10 + #",
    "%%timeit -n1 -r1\ndef g(x):\n    return -#",
    "%%writefile m#.py\nZ = 1",
    ">>> N = #",
    "In [1]: def g(x):\n   ...:     return x + #",
    "  A.append(#)",
    "display(A)",
    "%precision 3",
]
STATE = "repr((A, B, N, g(1)))"
RUBRIC = (
    "seed: 1\nquestions:\n- {id: q, problem: custom, function: f, reference: r.py, points: 1}\n"
)
REFERENCE = "def f(n): return n\ndef cases(rng): return [(1,), (2,)]\n"


def in_python(cells: list[str]) -> str:
    names: dict[str, Any] = {"__name__": "__main__"}
    exec("\n".join(cells), names)
    return str(eval(STATE, names))


def in_ipython(cells: list[str]) -> str:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.reset()
    for cell in cells:
        shell.run_cell(cell).raise_error()
    return str(eval(STATE, shell.user_ns))


def program(rng: random.Random, choices: list[str], run: Callable[[list[str]], str]) -> list[str]:
    """Return the cells of a program whose `f` is right only if the state is as `run` left it."""
    cells = START + [
        statement.replace("#", str(rng.randrange(1, 10)))
        for statement in rng.choices(choices, k=rng.randrange(1, 7))
    ]
    with contextlib.redirect_stdout(io.StringIO()):
        state = run(cells)
    definition = f"def f(n):\n    return n if {STATE} == {state!r} else 0"
    cells.insert(rng.randrange(len(cells) + 1), definition)
    return cells


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ninehole", default="target/release/ninehole")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--ipython", action="store_true", help="make notebooks, which need IPython")
    options = parser.parse_args()
    ninehole, rng = Path(options.ninehole).resolve(), random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("rubric.yaml").write_text(RUBRIC)
        Path("r.py").write_text(REFERENCE)
        Path("submissions").mkdir()
        for number in range(options.count):
            if options.ipython:
                cells = program(rng, STATEMENTS + 3 * MAGICS, in_ipython)
                text = json.dumps({"cells": [{"cell_type": "code", "source": c} for c in cells]})
            else:
                text = "\n".join(program(rng, STATEMENTS, in_python))
            Path(f"submissions/{number}.py").write_text(text)
        subprocess.run([ninehole, "grade"], check=True, capture_output=True)
        students = json.loads(Path("reports/results.json").read_text())["students"]
        failed = [student for student in students if student["total"] != 1]
        for student in failed[:5]:
            print(
                Path(f"submissions/{student['id']}.py").read_text(), student["answers"][0]["flags"]
            )
        os.chdir(ninehole.parent)
    flagged = sum(bool(student["answers"][0]["flags"]) for student in students)
    print(f"{len(students) - len(failed)} of {len(students)} are correct, and {flagged} flagged.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
