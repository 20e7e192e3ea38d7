"""The floor: exec each answer and call it on each board, with no guards, copies or reports.

Takes a JSON file of answers and cases, and prints its times and verdicts as JSON.
"""

from __future__ import annotations

import gc
import json
import sys
import time
from pathlib import Path
from typing import Any


def main() -> None:
    text = Path(sys.argv[1]).read_text()
    job = json.loads(text)
    boards = [board for board, _ in job["cases"]]
    returned = {}
    # Otherwise the collector would walk the boards on the clock, and flatter ninehole.
    gc.freeze()

    wall, cpu = time.perf_counter(), time.process_time()
    for student, answer in job["answers"].items():
        namespace: dict[str, Any] = {}
        exec(answer, namespace)
        returned[student] = list(map(namespace["sudoku"], boards))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu

    if job != json.loads(text):
        sys.exit("an answer changed a board")
    expected = [verdict for _, verdict in job["cases"]]
    full = {student: verdicts == expected for student, verdicts in returned.items()}
    print(json.dumps({"wall": wall, "cpu": cpu, "full": full}))


if __name__ == "__main__":
    main()
