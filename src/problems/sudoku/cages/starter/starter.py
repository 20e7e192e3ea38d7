def cages(n: int, total: int) -> list[tuple[int, ...]]:
    """Return every set of n different digits from 1 to 9 that adds up to the total."""
    raise NotImplementedError
