def eliminate(values: dict[str, str]) -> dict[str, str]:
    """Remove each solved cell's digit from its peers, and return the dict."""
    raise NotImplementedError
