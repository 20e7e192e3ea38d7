"""An example answer, which only eliminates. Remove it before you grade a class."""

from utils import peers


def reduce_puzzle(values: dict[str, str]) -> object:
    for cell, digit in list(values.items()):
        if len(digit) == 1:
            for peer in peers[cell]:
                values[peer] = values[peer].replace(digit, "")
    return values if all(values.values()) else False
