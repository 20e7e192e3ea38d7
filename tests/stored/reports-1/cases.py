"""Arguments, each with one right result, made by ninehole."""

CASES = [
    ((2,), 4),
    ((3,), 6),
    ((1,), 2),
]
