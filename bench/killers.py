"""Measure solving killers against OR-Tools' CP-SAT, and making them, on one thread.

Both solvers also look for a second solution. ninehole's figure is the whole command, and CP-SAT's
leaves out starting Python. OR-Tools is installed in a virtualenv of its own.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

from display import progress, section
from grading import ROOT, build, count, executable, hardware
from measure import BenchmarkError, output, timed, typical

OR_TOOLS = "ortools==9.15.6755"
DIFFICULTIES = ("easy", "medium", "hard", "expert", "fiendish")
SEEDS = 30


def install_peer(scratch: Path) -> list[str | Path]:
    venv = ROOT / "target/bench/ortools"
    output([sys.executable, "-m", "venv", venv], scratch)
    output([venv / "bin/python", "-m", "pip", "install", OR_TOOLS], scratch)
    return [venv / "bin/python", ROOT / "bench/cp_sat.py"]


def compare(
    ninehole: Path, peer: list[str | Path], puzzles: str, repeats: int, scratch: Path
) -> list[str]:
    """Return each solver's milliseconds for a puzzle, and their ratio."""
    (scratch / "in.txt").write_text(puzzles)
    boards = output([ninehole, "print", "in.txt", "--format=json"], scratch)
    (scratch / "in.json").write_text(boards)
    solve: list[str | Path] = [ninehole, "solve", "in.txt", "--format=json", "--jobs=1"]
    solved = json.loads(output(solve, scratch))["boards"]
    ours = typical([timed(solve, scratch) for _ in range(repeats)]).wall / len(solved)
    results = json.loads(output([*peer, "in.json"], scratch))
    if any(it["solutions"] not in (None, [own["board"]]) for it, own in zip(results, solved)):
        raise BenchmarkError("the solvers disagree")
    theirs = mean(it["seconds"] for it in results)
    over = "over " if any(it["solutions"] is None for it in results) else ""
    return [f"{ours * 1000:,.1f}", f"{over}{theirs * 1000:,.0f}", f"{over}{theirs / ours:,.0f}x"]


def benchmark(options: argparse.Namespace, scratch: Path) -> None:
    ninehole, peer = options.ninehole or build(), install_peer(scratch)
    print(f"# Killer benchmark\n\n- Hardware: {hardware()}")
    generate: list[str | Path] = [ninehole, "generate", "--variant=killer", "--format=line"]
    lines = options.puzzles.read_text().splitlines() if options.puzzles else []
    sets = {line.rpartition("\t")[0] or line[:12]: line.rpartition("\t")[2] for line in lines}
    sets["30 generated fiendish ones"] = output(
        [*generate, "--difficulty=fiendish", "--count=30", "--seed=1"], scratch
    )
    rows = []
    for name, puzzles in sets.items():
        progress(f"solving {name}")
        rows.append([name, *compare(ninehole, peer, puzzles, options.repeats, scratch)])
    head = ["Milliseconds a puzzle", "ninehole", OR_TOOLS.replace("==", " "), "Ratio"]
    section("Solving", f"ninehole's is the median of {options.repeats}.", head, rows)

    rows = []
    for level in DIFFICULTIES:
        progress(f"making {level} killers")
        commands = ([*generate, f"--difficulty={level}", f"--seed={n}"] for n in range(SEEDS))
        seconds = [timed(command, scratch).wall for command in commands]
        rows.append([level, f"{median(seconds):.3f}", f"{max(seconds):.3f}"])
    section(
        "Making", f"One killer from each of {SEEDS} seeds.", ["Seconds", "Median", "Most"], rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    about = "a 9x9 killer on each line, after any name and a tab"
    parser.add_argument("puzzles", nargs="?", type=Path, help=about)
    parser.add_argument("--ninehole", type=executable, help="the binary (default: build one)")
    parser.add_argument("--repeats", type=count, default=9)
    try:
        with tempfile.TemporaryDirectory(prefix="ninehole-bench-") as scratch:
            benchmark(parser.parse_args(), Path(scratch))
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
