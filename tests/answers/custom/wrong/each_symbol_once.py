"""Uses if where it needs while, so no symbol repeats."""

VALUES = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]
SYMBOLS = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"]


def roman(n: int) -> str:
    numeral = ""
    for value, symbol in zip(VALUES, SYMBOLS):
        if n >= value:
            numeral += symbol
            n -= value
    return numeral
