"""Print the next generation of a bounded Game of Life."""

import re
import sys

text = sys.stdin.read()
rows = text.split()
if not re.fullmatch(r"([.#]{1,12}\n){1,12}", text) or len({len(row) for row in rows}) != 1:
    raise ValueError("the input must be a rectangle of . and #, at most 12 by 12")

for y, row in enumerate(rows):
    # Each column of this row and the rows beside it, as a string.
    columns = ["".join(column) for column in zip(*rows[max(y - 1, 0) : y + 2])]
    line = ""
    for x, cell in enumerate(row):
        alive = cell == "#"
        neighbours = "".join(columns[max(x - 1, 0) : x + 2]).count("#") - alive
        line += "#" if neighbours == 3 or (alive and neighbours == 2) else "."
    print(line)
