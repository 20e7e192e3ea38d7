"""Spells each decimal digit with the three symbols of its place."""


def roman(n: int) -> str:
    numeral = ""
    for one, five, ten in "IVX", "XLC", "CDM", "M??":
        n, digit = divmod(n, 10)
        if digit % 5 == 4:
            part = one + (five if digit == 4 else ten)
        else:
            part = five * (digit // 5) + one * (digit % 5)
        numeral = part + numeral
    return numeral
