"""An example answer, which is right. Remove it before you grade a class."""

from utils import unitlist


def only_choice(values: dict[str, str]) -> dict[str, str]:
    before = dict(values)
    for unit in unitlist:
        for digit in "123456789":
            places = [cell for cell in unit if digit in before[cell]]
            if len(places) == 1:
                # A cell that is the only place for two digits can hold neither.
                values[places[0]] = digit if digit in values[places[0]] else ""
    return values
