"""Golfed: recurses on the tens and moves their symbols up one place."""


def roman(n: int) -> str:
    d = " I II III IV V VI VII VIII IX".split(" ")[n % 10]
    return roman(n // 10).translate(str.maketrans("IVXLC", "XLCDM")) + d if n else ""
