"""The cells, units and peers of a diagonal Sudoku, for the whole class to import."""

rows = "ABCDEFGHI"
cols = "123456789"


def cross(letters: str, numbers: str) -> list[str]:
    """Name every cell that lies in one of these rows and one of these columns."""
    return [letter + number for letter in letters for number in numbers]


# The 81 cell names, from A1 to I9 in reading order.
boxes = cross(rows, cols)

# The 29 groups that must each hold every digit: rows, columns, 3x3 squares and both diagonals.
unitlist = [
    *(cross(row, cols) for row in rows),
    *(cross(rows, col) for col in cols),
    *(cross(rows[r : r + 3], cols[c : c + 3]) for r in (0, 3, 6) for c in (0, 3, 6)),
    boxes[::10],
    boxes[8:73:8],
]

# For each cell, the units that it is in, and the other cells of those units.
units = {cell: [unit for unit in unitlist if cell in unit] for cell in boxes}
peers = {cell: {other for unit in units[cell] for other in unit} - {cell} for cell in boxes}


def grid_values(grid: str) -> dict[str, str]:
    """Turn 81 characters, with `.` for a blank, into a dict of each cell's possible digits."""
    if len(grid) != len(boxes):
        raise ValueError(f"a grid has 81 characters, not {len(grid)}")
    return {cell: "123456789" if mark == "." else mark for cell, mark in zip(boxes, grid)}


def display(values: dict[str, str]) -> None:
    """Print each cell's possible digits, laid out as a board."""
    width = max(1, *map(len, values.values()))
    for row in rows:
        cells = [values[row + col].center(width) for col in cols]
        line = " | ".join(" ".join(cells[c : c + 3]) for c in (0, 3, 6))
        print(line)
        if row in "CF":
            print("-" * len(line))
