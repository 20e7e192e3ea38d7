"""Shortens four equal symbols but overlooks the five before them, so 9 is VIV."""

VALUES = [1000, 500, 100, 50, 10, 5, 1]
SYMBOLS = ["M", "D", "C", "L", "X", "V", "I"]


def roman(n: int) -> str:
    numeral = ""
    for value, symbol in zip(VALUES, SYMBOLS):
        while n >= value:
            numeral += symbol
            n -= value
    return numeral.replace("IIII", "IV").replace("XXXX", "XL").replace("CCCC", "CD")
