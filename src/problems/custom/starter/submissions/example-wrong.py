"""An example answer, which writes 400 as CCCC. Remove it before you grade a class."""

VALUES = [1000, 900, 500, 100, 90, 50, 40, 10, 9, 5, 4, 1]
SYMBOLS = ["M", "CM", "D", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"]


def roman(n: int) -> str:
    numeral = ""
    for value, symbol in zip(VALUES, SYMBOLS):
        while n >= value:
            numeral += symbol
            n -= value
    return numeral
