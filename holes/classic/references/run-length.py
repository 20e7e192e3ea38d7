"""Replace each run of a letter by its length and the letter."""

import re
import sys
from itertools import groupby

text = sys.stdin.read()
if not re.fullmatch(r"[a-z]{1,120}\n", text):
    raise ValueError("the input must be one line of 1 to 120 small letters")

pieces = []
for letter, run in groupby(text.strip()):
    length = len(list(run))
    pieces.append(letter if length == 1 else f"{length}{letter}")
print("".join(pieces))
