def only_choice(values: dict[str, str]) -> dict[str, str]:
    """Fix each digit that fits only one cell of a unit, and return the dict."""
    raise NotImplementedError
