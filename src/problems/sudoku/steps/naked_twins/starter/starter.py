def naked_twins(values: dict[str, str]) -> dict[str, str]:
    """Remove the digits of each pair of twins from their common peers, and return the dict."""
    raise NotImplementedError
