"""An example answer, which stops after one pair. Remove it before you grade a class."""

from utils import peers


def naked_twins(values: dict[str, str]) -> dict[str, str]:
    result = dict(values)
    for first, digits in values.items():
        for second in peers[first]:
            if len(digits) == 2 and digits == values[second]:
                for cell in peers[first] & peers[second]:
                    result[cell] = "".join(d for d in result[cell] if d not in digits)
                return result
    return result
