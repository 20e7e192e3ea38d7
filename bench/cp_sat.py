"""Solves boards with OR-Tools' CP-SAT, modelled as a user would, and looks for a second solution.

Takes a file of boards in ninehole's JSON, and prints each one's seconds and solutions as JSON.
"""

from __future__ import annotations

import json
import sys
import time
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

MOST_SECONDS = 300


def solve(board: dict[str, Any]) -> list[list[list[int]]] | None:
    """Return up to two solutions of a 9x9 board, or None if the time runs out."""
    model = cp_model.CpModel()
    grid = [[model.new_int_var(it or 1, it or 9, "") for it in row] for row in board["board"]]
    corners = [(r, c) for r in (0, 3, 6) for c in (0, 3, 6)]
    boxes = [[grid[r + at // 3][c + at % 3] for at in range(9)] for r, c in corners]
    diagonals = [[grid[at][at] for at in range(9)], [grid[at][8 - at] for at in range(9)]]
    for house in [*grid, *zip(*grid), *boxes, *(diagonals if board["diagonal"] else [])]:
        model.add_all_different(house)
        model.add(sum(house) == 45)
    for cage in board["cages"]:
        cells = [grid[r][c] for r, c in cage["cells"]]
        model.add_all_different(cells)
        if cage["sum"]:
            model.add(sum(cells) == cage["sum"])

    found: list[list[list[int]]] = []

    def keep(search: Any) -> None:
        found.append([[search.value(cell) for cell in row] for row in grid])
        if len(found) == 2:
            search.stop_search()

    callback = type("Keep", (cp_model.CpSolverSolutionCallback,), {"on_solution_callback": keep})
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.max_time_in_seconds = MOST_SECONDS
    is_settled = solver.solve(model, callback()) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return found if is_settled or len(found) == 2 else None


def main() -> None:
    results = []
    for board in json.loads(Path(sys.argv[1]).read_text())["boards"]:
        start = time.perf_counter()
        solutions = solve(board)
        results.append({"seconds": time.perf_counter() - start, "solutions": solutions})
    print(json.dumps(results))


if __name__ == "__main__":
    main()
