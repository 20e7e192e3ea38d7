"""Measure ninehole against a bare loop, other graders, python and pytest, and on large classes.

Needs Linux. Prints Markdown, and fails if any grader withholds marks from a correct answer.
"""

from __future__ import annotations

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import floor
import kinds
import peers
import scale
import suites
from answers import generate
from course import Course
from display import progress
from measure import BenchmarkError, output, typical

ROOT = Path(__file__).resolve().parent.parent
PARTS = ("floor", "peers", "scale", "kinds", "suites")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def counts(text: str) -> list[int]:
    return [count(item) for item in text.split(",")]


def parts(text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in PARTS:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(PARTS)}")
    return names


def executable(text: str) -> Path:
    found = shutil.which(text)
    if found is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not an executable")
    return Path(found).absolute()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--ninehole", type=executable, metavar="PATH", help="the binary (default: build a release)"
    )
    for name, kind, metavar, default, purpose in (
        ("--only", parts, "PARTS", ",".join(PARTS), "the parts to run"),
        ("--answers", count, "N", "150", "answers for ninehole, in floor and peers"),
        ("--repeats", count, "N", "3", "runs of those answers, of which the median counts"),
        ("--peer-answers", count, "N", "10", "answers for each notebook grader"),
        ("--sizes", counts, "N,N", "300,3000", "class sizes in scale"),
    ):
        described = f"{purpose} (default: {default})"
        parser.add_argument(name, type=kind, metavar=metavar, default=default, help=described)
    return parser.parse_args()


def build() -> Path:
    target = ROOT / "target"
    if subprocess.call(["cargo", "build", "--release", "--target-dir", target], cwd=ROOT):
        raise BenchmarkError("the build failed")
    return target / "release" / "ninehole"


def hardware() -> str:
    model = re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{memory / 2**30:.0f} GiB, Linux {platform.release()}"
    )


def benchmark(options: argparse.Namespace, scratch: Path) -> None:
    ninehole = options.ninehole or build()
    course = Course(ninehole, scratch, generate(options.answers))
    python_version, python = course.python()
    version = output([ninehole, "--version"], scratch).strip()
    print(f"# Grading benchmark\n\n- Hardware: {hardware()}")
    print(f"- Software: {version}, Python {python_version}")
    print(f"- Load average at the start: {os.getloadavg()[0]:.2f}", flush=True)

    one_job = floor.run(course, python, options.repeats) if "floor" in options.only else None
    if "peers" in options.only:
        if one_job is None:
            progress("peers: grading with ninehole")
            one_job = typical([course.grade(f"peers-{n}", jobs=1) for n in range(options.repeats)])
        peers.run(course, one_job, python, ROOT / "target" / "bench", options.peer_answers)
    if "scale" in options.only:
        scale.run(ninehole, scratch, options.sizes)
    if "kinds" in options.only:
        kinds.run(ninehole, scratch, python, ROOT / "target" / "bench", options.repeats)
    if "suites" in options.only:
        suites.run(ninehole, scratch)


def main() -> None:
    options = parse_options()
    if platform.system() != "Linux":
        sys.exit("error: the benchmark needs Linux, to account for whole process trees")
    try:
        with tempfile.TemporaryDirectory(prefix="ninehole-bench-") as scratch:
            benchmark(options, Path(scratch))
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
