"""An example answer, which is right. Remove it before you grade a class."""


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
