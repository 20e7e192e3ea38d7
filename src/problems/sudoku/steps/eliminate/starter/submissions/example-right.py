"""An example answer, which is right. Remove it before you grade a class."""

from utils import peers


def eliminate(values: dict[str, str]) -> dict[str, str]:
    solved = [(cell, digits) for cell, digits in values.items() if len(digits) == 1]
    for cell, digit in solved:
        for peer in peers[cell]:
            values[peer] = values[peer].replace(digit, "")
    return values
