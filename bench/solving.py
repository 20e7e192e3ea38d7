"""Measure `solve` and `generate` against qqwing and the `sudoku` crate, on one thread.

Each figure is a whole command: reading, solving with the check for a second solution, and writing.
The crate is AGPL, so it is only ever built into a scratch program. Needs qqwing on the PATH.
"""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from display import progress, section
from grading import ROOT, build, count, executable, hardware
from measure import BenchmarkError, output, timed

PEER_VERSION = "0.8.0"
Command = Sequence["str | Path"]


def build_peer() -> Path:
    folder = ROOT / "target/bench/sudoku-peer"
    (folder / "src").mkdir(parents=True, exist_ok=True)
    shutil.copy2(ROOT / "bench/peer.rs", folder / "src/main.rs")
    (folder / "Cargo.toml").write_text(
        '[package]\nname = "peer"\nedition = "2021"\n[workspace]\n'
        f'[dependencies]\nsudoku = "={PEER_VERSION}"\n'
        "[profile.release]\nlto = true\ncodegen-units = 1\n"
    )
    output(["cargo", "build", "--release", "--target-dir", "target"], folder)
    return folder / "target/release/peer"


def run(command: Command, given: str, scratch: Path) -> tuple[float, list[str]]:
    """Seconds, and the boards that were printed."""
    source, printed = scratch / "in.txt", scratch / "out.txt"
    source.write_text(given)
    with source.open() as stdin, printed.open("w") as stdout:
        start = time.perf_counter()
        subprocess.run(command, stdin=stdin, stdout=stdout, check=True)
        seconds = time.perf_counter() - start
    return seconds, [line for line in printed.read_text().split() if len(line) == 81]


def solving(
    tools: Sequence[Command], puzzles: list[str], repeats: int, scratch: Path
) -> list[float]:
    """Puzzles a second. The set is repeated until each tool takes about a second."""
    text = "".join(f"{puzzle.replace('0', '.')}\n" for puzzle in puzzles)
    first = [run(tool, text, scratch) for tool in tools]
    if any(boards != first[0][1] or len(boards) != len(puzzles) for _, boards in first):
        raise BenchmarkError("the solvers disagree")
    copies = [max(1, round(1 / seconds)) for seconds, _ in first]
    rounds = [
        [n * len(puzzles) / run(tool, text * n, scratch)[0] for tool, n in zip(tools, copies)]
        for _ in range(repeats)
    ]
    return [median(rates) for rates in zip(*rounds)]


def generating(ninehole: Path, peer: Path, repeats: int, scratch: Path) -> list[float]:
    ours: Command = [
        ninehole,
        "generate",
        "--minimal",
        "--seed=1",
        "--format=line",
        "--jobs=1",
        "--count",
    ]
    tools: list[tuple[Command, int]] = [
        (ours, 10_000),
        ([peer], 10_000),
        (["qqwing", "--one-line", "--generate"], 100),
    ]
    rounds = [
        [n / run([*tool, str(n)], "", scratch)[0] for tool, n in tools] for _ in range(repeats)
    ]
    return [median(rates) for rates in zip(*rounds)]


def show(title: str, peers: list[str], rates: dict[str, list[float]]) -> None:
    head = ["Puzzles a second", "ninehole", *peers, *(f"Over {peer}" for peer in peers)]
    rows = [
        [name, *(f"{rate:,.0f}" for rate in row), *(f"{row[0] / r:,.2f}x" for r in row[1:])]
        for name, row in rates.items()
    ]
    section(title, "Each rate is the median of the repeats.", head, rows)


def benchmark(options: argparse.Namespace, scratch: Path) -> None:
    ninehole, peer = options.ninehole or build(), build_peer()
    made = output([ninehole, "generate", "--minimal", "--count=1000", "--format=line"], scratch)
    sets = {path.name: path.read_text().split() for path in options.sets}
    sets = sets or {"1,000 generated puzzles": made.split()}
    tools: list[Command] = [
        [ninehole, "solve", "-", "--format=line", "--jobs=1"],
        [peer],
        ["qqwing", "--solve", "--count-solutions", "--one-line"],
        *([other] for other in options.also),
    ]
    rates = {}
    for name, puzzles in sets.items():
        progress(f"solving {name}")
        rates[name] = solving(tools, puzzles, options.repeats, scratch)
    progress("generating")
    making = generating(ninehole, peer, options.repeats, scratch)
    print(f"# Solving benchmark\n\n- Hardware: {hardware()}")
    peers = [f"sudoku {PEER_VERSION}", "qqwing"]
    show("Solving", [*peers, *(other.name for other in options.also)], rates)
    show("Making", peers, {"Minimal puzzles": making})

    rows = []
    for thousands in (10, 1000):
        (scratch / "many.txt").write_text(made * thousands)
        command = [ninehole, "solve", "many.txt", "--format=line", "--out=/dev/null"]
        peak = timed(command, scratch, watch_memory=True).peak_bytes
        rows.append([f"{thousands * 1000:,}", f"{peak / 2**20:.1f}"])
    section("Memory", "`solve` on all cores.", ["Puzzles", "Peak MiB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="files of 81-character puzzles")
    parser.add_argument("--ninehole", type=executable, help="the binary (default: build one)")
    about = "a further solver, which reads a puzzle on each line of stdin and prints its solution"
    parser.add_argument("--also", type=executable, action="append", default=[], help=about)
    parser.add_argument("--repeats", type=count, default=5)
    try:
        with tempfile.TemporaryDirectory(prefix="ninehole-bench-") as scratch:
            benchmark(parser.parse_args(), Path(scratch))
    except (BenchmarkError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
