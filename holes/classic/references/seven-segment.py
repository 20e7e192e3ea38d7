"""Draw digits in the shapes of a seven-segment display."""

import re
import sys

SHAPES = [
    [" _ ", "   ", " _ ", " _ ", "   ", " _ ", " _ ", " _ ", " _ ", " _ "],
    ["| |", "  |", " _|", " _|", "|_|", "|_ ", "|_ ", "  |", "|_|", "|_|"],
    ["|_|", "  |", "|_ ", " _|", "  |", " _|", "|_|", "  |", "|_|", " _|"],
]

text = sys.stdin.read()
if not re.fullmatch(r"[0-9]{1,20}\n", text):
    raise ValueError("the input must be one line of 1 to 20 digits")

for row in SHAPES:
    print(" ".join(row[int(digit)] for digit in text.strip()).rstrip())
