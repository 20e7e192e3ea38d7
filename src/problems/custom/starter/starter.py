def roman(n: int) -> str:
    """Return the Roman numeral for n, which is from 1 to 3999."""
    raise NotImplementedError
