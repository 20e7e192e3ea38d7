def generate(holes: int) -> list[list[int]]:
    """Return a random, solvable 9x9 puzzle in which exactly `holes` cells are 0."""
    raise NotImplementedError
