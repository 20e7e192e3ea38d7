"""Shift the letters of a message round the alphabet."""

import re
import sys
from string import ascii_lowercase, ascii_uppercase

found = re.fullmatch(r"(1?[0-9]|2[0-5])\n(?! )([ -~]{1,60})(?<! )\n", sys.stdin.read())
if not found:
    raise ValueError("the input must be a shift from 0 to 25, then 1 to 60 printable characters")

shift, message = int(found[1]), found[2]
for alphabet in (ascii_lowercase, ascii_uppercase):
    message = message.translate(str.maketrans(alphabet, alphabet[shift:] + alphabet[:shift]))
print(message)
