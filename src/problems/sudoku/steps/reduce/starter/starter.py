from typing import Union


def reduce_puzzle(values: dict[str, str]) -> Union[dict[str, str], bool]:
    """Repeat elimination and only choice until nothing changes; False if a cell is empty."""
    raise NotImplementedError
