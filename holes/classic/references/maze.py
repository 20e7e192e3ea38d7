"""Print the fewest steps from S to E, by a breadth-first search."""

import re
import sys

text = sys.stdin.read()
rows = text.split()
if not re.fullmatch(r"([.#SE]{1,12}\n){1,12}", text) or len({len(row) for row in rows}) != 1:
    raise ValueError("the input must be a rectangle of . # S and E, at most 12 by 12")

ground = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"}
# These raise ValueError unless there is exactly one of each.
[start] = [place for place in ground if ground[place] == "S"]
[end] = [place for place in ground if ground[place] == "E"]

steps = {start: 0}
queue = [start]
for x, y in queue:
    for place in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if place in ground and place not in steps:
            steps[place] = steps[x, y] + 1
            queue.append(place)
if end not in steps:
    raise ValueError("there must be a way from S to E")
print(steps[end])
