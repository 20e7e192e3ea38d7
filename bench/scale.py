"""Shows how time and memory grow with the class, when few files may be open."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path

from answers import CHEAPEST, generate
from course import Course
from display import progress, section
from measure import SAMPLE_SECONDS, Usage

OPEN_FILES = 256


def run(ninehole: Path, scratch: Path, sizes: Sequence[int]) -> None:
    runs: dict[int, Usage] = {}
    for size in sorted(set(sizes)):
        progress(f"scale: {size:,} answers")
        course = Course(ninehole, scratch, generate(size, [CHEAPEST]))
        runs[size] = course.grade("reports", open_files=OPEN_FILES, watch_memory=True)
        shutil.rmtree(course.folder)

    least = min(runs)
    section(
        "Scale",
        f"One cold run on all cores under `ulimit -n {OPEN_FILES}`. Memory is the VmHWM of the "
        f"`ninehole` process alone, read every {SAMPLE_SECONDS * 1000:g} ms.",
        ("Answers", "Wall s", "ms per answer", f"Over {least:,}", "Peak MiB", f"Over {least:,}"),
        [
            (
                f"{size:,}",
                f"{usage.wall:.2f}",
                f"{usage.wall / size * 1000:.1f}",
                f"{usage.wall / size / (runs[least].wall / least):.2f}x",
                f"{usage.peak_bytes / 2**20:.1f}",
                f"{usage.peak_bytes / runs[least].peak_bytes:.2f}x",
            )
            for size, usage in runs.items()
        ],
    )
