"""Corridors, open ground, a long snake, and random mazes with their ends far apart."""

import random
from collections.abc import Iterator


def scattered(rng: random.Random, width: int, height: int, share: float) -> list[str]:
    """A maze with about `share` of it walled, and E in the further half of what S can reach."""
    while True:
        places = [(x, y) for y in range(height) for x in range(width)]
        start = rng.choice(places)
        ground = {place for place in places if rng.random() >= share}
        reached = [start]
        for x, y in reached:
            around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            reached += [place for place in around if place in ground and place not in reached]
        if len(reached) > len(places) // 3:
            break
    end = rng.choice(reached[len(reached) // 2 :])
    cells = {**dict.fromkeys(ground, "."), start: "S", end: "E"}
    return ["".join(cells.get((x, y), "#") for x in range(width)) for y in range(height)]


def cases(rng: random.Random) -> Iterator[dict[str, str]]:
    clear, wall = "." * 11, "#" * 11
    bends = [wall + ".", clear + ".", "." + wall, clear + "."]
    snake = ["S" + clear, *bends, *bends, wall + ".", "." + clear, "E" + wall]
    mazes = [["SE"], ["E", "S"], ["E" + "." * 10 + "S"], list("S" + "." * 10 + "E"), snake]
    mazes.append(["S" + clear, *["." + clear] * 10, clear + "E"])
    # Each of these is shorter for an answer that wraps round an edge or cuts a corner.
    for rows in (["S#E", ".#.", "..."], ["..S", ".##", "..E"], ["..#S", "E#..", "...."]):
        mazes += [rows, [row[::-1] for row in reversed(rows)]]
    for width, height in zip(range(3, 13), rng.sample(range(3, 13), 10)):
        mazes.append(scattered(rng, width, height, 0.3))
    for _ in range(12):
        mazes.append(scattered(rng, rng.randint(9, 12), rng.randint(9, 12), rng.uniform(0.2, 0.4)))
    for rows in mazes:
        yield {"stdin": "\n".join(rows) + "\n"}
