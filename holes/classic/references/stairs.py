"""Print every prefix of a word."""

import re
import sys

text = sys.stdin.read()
if not re.fullmatch(r"[a-z]{1,20}\n", text):
    raise ValueError("the input must be one line of 1 to 20 small letters")

word = text.strip()
for length in range(1, len(word) + 1):
    print(word[:length])
