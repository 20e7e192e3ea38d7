"""Load a contest on loopback: 300 golfers enter within 10 seconds, a tenth with endless loops.

Fails if an entry is lost or misjudged. A wait runs from sending an entry to seeing its verdict.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from answers import generate
from display import section
from grading import build, count, executable, hardware
from measure import BenchmarkError, output

WINDOW_SECONDS = 10
POLL_SECONDS = 1.5
LOOP = "def sudoku(b):\n    while True:\n        pass\n"
# The server is on loopback, whatever proxy the environment names.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def ask(link: str, path: str, body: str | None = None) -> Any:
    address, token = link.split("#")
    data = None if body is None else body.encode()
    request = urllib.request.Request(
        f"{address}api/{path}", data, {"Authorization": f"Bearer {token}"}
    )
    with OPENER.open(request, timeout=60) as response:
        return json.load(response)


def golf(link: str, source: str, delay: float) -> tuple[float, float, list[float]]:
    """Enter, then poll as the page does. Return the two waits, and the leaderboard's."""
    time.sleep(delay)
    start, polls = time.monotonic(), []
    ask(link, "entries", json.dumps({"question": "q17", "source": source}))
    acknowledged = time.monotonic() - start
    while not (status := ask(link, "contest")["holes"][0]["entries"][0]["status"]):
        before = time.monotonic()
        ask(link, "leaderboard")
        polls.append(time.monotonic() - before)
        if before - start > 1800:
            raise BenchmarkError("an entry was never judged")
        time.sleep(POLL_SECONDS)
    if status != ("timeout" if source == LOOP else "correct"):
        raise BenchmarkError(f"an entry was judged {status}")
    return acknowledged, time.monotonic() - start, polls


def row(name: str, waits: list[float]) -> list[str]:
    ordered = sorted(waits)
    picks = (ordered[int(share * (len(ordered) - 1))] for share in (0.5, 0.99, 1))
    return [name, f"{len(waits):,}", *(f"{seconds:.3f}" for seconds in picks)]


def load(teacher: str, golfers: int) -> None:
    roster = "id\n" + "".join(f"example{number}\n" for number in range(golfers))
    links = [golfer["link"] for golfer in ask(teacher, "teacher/links", roster)["links"]]
    ask(teacher, "teacher/settings", '{"open": true}')
    sources = [LOOP if at % 10 == 0 else source for at, source in enumerate(generate(golfers))]
    rng = random.Random(1)
    delays = [rng.uniform(0, WINDOW_SECONDS) for _ in links]
    with ThreadPoolExecutor(golfers) as pool:
        waits = list(pool.map(golf, links, sources, delays))
    rows = [
        row("Acknowledgement", [wait[0] for wait in waits]),
        row("Verdict on a right entry", [w[1] for w, s in zip(waits, sources) if s != LOOP]),
        row("Verdict on an endless loop", [w[1] for w, s in zip(waits, sources) if s == LOOP]),
        row("Leaderboard", [poll for wait in waits for poll in wait[2]]),
    ]
    print(f"# Contest benchmark\n\n- Hardware: {hardware()}")
    head = ["Wait for", "Count", "Median s", "99th percentile s", "Longest s"]
    section("Waits", "No entry was lost. The golfers share the server's cores.", head, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ninehole", type=executable, help="the binary (default: build one)")
    parser.add_argument("--golfers", type=count, default=300)
    options = parser.parse_args()
    try:
        ninehole = options.ninehole or build()
        with tempfile.TemporaryDirectory(prefix="ninehole-bench-") as scratch:
            output([ninehole, "init"], Path(scratch))
            serve = [str(ninehole), "serve", "--port=0"]
            with subprocess.Popen(serve, cwd=scratch, stdout=subprocess.PIPE, text=True) as server:
                try:
                    load(next(iter(server.stdout or ())).split()[-1], options.golfers)
                finally:
                    server.kill()
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
