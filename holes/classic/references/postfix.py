"""Work out an expression in reverse Polish notation."""

import operator
import re
import sys

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}

text = sys.stdin.read()
if not re.fullmatch(r"[1-9]?[0-9]( ([1-9]?[0-9]|[-+*])){0,38}\n", text):
    raise ValueError("the input must be one line of 1 to 39 numbers and operators")

stack: list[int] = []
for token in text.split():
    if token in OPERATORS:
        right = stack.pop()
        left = stack.pop()
        stack.append(OPERATORS[token](left, right))
    else:
        stack.append(int(token))
if len(stack) != 1:
    raise ValueError("exactly one number must be left")
print(stack[0])
