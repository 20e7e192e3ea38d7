"""Writes 4 as IIII and 9 as VIIII."""

VALUES = [1000, 500, 100, 50, 10, 5, 1]
SYMBOLS = ["M", "D", "C", "L", "X", "V", "I"]


def roman(n: int) -> str:
    numeral = ""
    for value, symbol in zip(VALUES, SYMBOLS):
        while n >= value:
            numeral += symbol
            n -= value
    return numeral
