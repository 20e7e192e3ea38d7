"""Makes random programs over a board, from pieces that use each thing that is modelled."""

import re
from pathlib import Path

ENDING = 5
FRAME = """\
from collections import Counter
from functools import reduce
from itertools import chain
from operator import or_
class Odd(KeyError):
    pass
def g(items):
    for item in items:
        if item > 1:
            yield item
def h(wanted, items):
    for item in items:
        if item == wanted:
            items.append(0)
            return 1
    return wanted
def sudoku(b):
    n, m, x, ok, xs, ys, s, t, d = 0, 1, 2, True, [2, b[0][0]], [3], set(), set(), {2: 1}
    it = iter(b[2])
    def f(value):
        nonlocal m
        m += value > 2
        return value + 1
"""


class Writer:
    def __init__(self, has_numpy):
        self.pieces, self.frame = {}, FRAME
        for name in ["pieces.txt", "pieces-numpy.txt"][: 1 + has_numpy]:
            sections = re.split(r"(?m)^\[([a-z]+)\]\n", (Path(__file__).parent / name).read_text())
            for kind, text in zip(sections[1::2], sections[2::2]):
                self.pieces.setdefault(kind, []).extend(re.split(" ; |\n", text.strip()))
        if has_numpy:
            self.frame = f"import numpy as np\n{FRAME}    A = np.array(b)\n"

    def piece(self, rng, kind, depth):
        return rng.choice(self.pieces[kind][: ENDING if depth <= 0 else None])

    def lines(self, rng, kind, depth):
        found, indent = [], ""
        for part in re.split(r"((?<=:)>|<(?=[a-z$])|\|(?=[a-z$]))", self.piece(rng, kind, depth)):
            if part in ("<", ">", "|"):
                indent = {"<": "", ">": "    ", "|": indent}[part]
            elif part in ("$statement", "$block", "$turn"):
                inner = self.lines(rng, part[1:], depth - (part == "$block"))
                found += [indent + line for line in inner]
            else:
                found.append(indent + self.expression(rng, part, 2))
        return found

    def expression(self, rng, text, depth):
        def expanded(found):
            piece = self.piece(rng, found[1], depth - rng.randrange(2))
            return self.expression(rng, piece, depth - 1)

        return re.sub(r"\$([a-z]+)", expanded, text)

    def program(self, rng):
        body = [line for _ in range(rng.randint(1, 4)) for line in self.lines(rng, "statement", 2)]
        state = "(n + m + len(xs) + sum(ys) + len(s) + len(d) + ok) % 2 == 0"
        body.append("return " + self.expression(rng, rng.choice(["$test", f"bool({state})"]), 2))
        return self.frame + "".join(f"    {line}\n" for line in body)
