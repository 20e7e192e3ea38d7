"""Count the proofs among a folder of checkers, and time each one.

A proof's time is the CPU time of grading its answer alone, less that of grading it with
`prove: false`, and less that of starting the prover, which a class pays once for each core.
"""

from __future__ import annotations

import argparse
import json
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from display import section
from grading import build, executable, hardware
from measure import BenchmarkError, timed

RUBRIC = "{seed: 2018, questions: [{id: q, problem: checker, points: 1, %s}]}"
# A proof of this answer stops at its first line.
STOPPED = """\
def sudoku(b):
    import re
    re.escape("")
    boxes = [b[r][c:c+3] + b[r+1][c:c+3] + b[r+2][c:c+3] for r in (0, 3, 6) for c in (0, 3, 6)]
    return all({*unit} == {*range(1, 10)} for unit in [*b, *zip(*b), *boxes])
"""


def grade(options: argparse.Namespace, source: str, proves: bool) -> tuple[dict[str, Any], float]:
    """Return the graded answer, and the least CPU time of a few runs."""
    with tempfile.TemporaryDirectory(prefix="ninehole-bench-") as scratch:
        folder, times = Path(scratch), []
        keys = f"returns: truthy, values: {options.values}, prove: {str(proves).lower()}"
        (folder / "rubric.yaml").write_text(RUBRIC % keys)
        (folder / "submissions").mkdir()
        (folder / "submissions/answer.py").write_text(source)
        for _ in range(options.repeats):
            shutil.rmtree(folder / "reports", ignore_errors=True)
            command = [options.ninehole, "grade", "--jobs=1", "--python", options.python]
            times.append(timed(command, folder).cpu)
        results = json.loads((folder / "reports/results.json").read_bytes())
    return results["students"][0]["answers"][0], min(times)


def measure(options: argparse.Namespace) -> None:
    def start_up(prefix: str) -> float:
        source = STOPPED.replace("import re", prefix + "import re")
        runs = [[grade(options, source, proves)[1] for proves in (True, False)] for _ in range(5)]
        return median(with_proof - without for with_proof, without in runs)

    starts = {False: start_up(""), True: start_up("import numpy; ")}
    counts, times, stopped = Counter[str](), [], []
    for path in sorted(options.folder.glob("*.py")):
        source = path.read_text()
        tested, without = grade(options, source, False)
        if tested["status"] != "correct":
            counts["Fail the suite"] += 1
            continue
        answer, seconds = grade(options, source, True)
        times.append(seconds - without - starts["numpy" in source])
        proof = answer.get("proof", {"status": "refuted"})
        counts[proof["status"].capitalize()] += 1
        stopped += [f"- {path.name}: {proof['reason']}"] if "reason" in proof else []
    if not times:
        raise BenchmarkError(f"no file in {options.folder} passes the suite")
    caption = f"A proof takes {median(times):.2f} CPU seconds in the median, and {max(times):.2f}"
    caption += f" at most. Starting the prover takes {starts[False]:.2f}."
    section("Proofs", caption, ("Outcome", "Answers"), [(k, str(n)) for k, n in counts.items()])
    print("", *stopped, sep="\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of .py files that each define sudoku(b)")
    parser.add_argument("--values", default="integers", help="the rubric's key")
    parser.add_argument("--python", default=sys.executable, help="which must have numpy")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--ninehole", type=executable, help="the binary (default: build one)")
    options = parser.parse_args()
    try:
        options.ninehole = options.ninehole or build()
        print(f"# Proof benchmark\n\n- Hardware: {hardware()}")
        measure(options)
    except BenchmarkError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
