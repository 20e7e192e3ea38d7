"""An example answer, which strips only a string's ends. Remove it before you grade a class."""

from utils import peers


def eliminate(values: dict[str, str]) -> dict[str, str]:
    solved = [(cell, digits) for cell, digits in values.items() if len(digits) == 1]
    for cell, digit in solved:
        for peer in sorted(peers[cell]):
            values[peer] = values[peer].strip(digit)
    return values
