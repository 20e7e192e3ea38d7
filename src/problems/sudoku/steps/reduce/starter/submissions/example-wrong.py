"""An example answer, which stops after three rounds. Remove it before you grade a class."""

from typing import Union

from utils import peers, unitlist


def eliminate(values: dict[str, str]) -> dict[str, str]:
    solved = [(cell, digits) for cell, digits in values.items() if len(digits) == 1]
    for cell, digit in solved:
        for peer in peers[cell]:
            values[peer] = values[peer].replace(digit, "")
    return values


def only_choice(values: dict[str, str]) -> dict[str, str]:
    before = dict(values)
    for unit in unitlist:
        for digit in "123456789":
            places = [cell for cell in unit if digit in before[cell]]
            if len(places) == 1:
                # A cell that is the only place for two digits can hold neither.
                values[places[0]] = digit if digit in values[places[0]] else ""
    return values


def reduce_puzzle(values: dict[str, str]) -> Union[dict[str, str], bool]:
    for _ in range(3):
        values = only_choice(eliminate(values))
    return values if all(values.values()) else False
