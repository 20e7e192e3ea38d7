"""Load a contest on loopback: 300 golfers enter within 10 seconds, a tenth with endless loops.

Before that, it times single entries beside two golfers' loops and sleeps.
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
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from answers import generate
from display import section
from grading import build, count, executable, hardware
from measure import BenchmarkError, output

WINDOW_SECONDS = 10
POLL_SECONDS = 1.5
EAGER_SECONDS = 0.1
RIGHT_ENTRIES = 15
HEAD = ["Wait for", "Count", "Median s", "99th percentile s", "Longest s"]
SLEEP = "import time\ndef sudoku(b):\n    time.sleep(1000)\n"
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


def golf(
    link: str, source: str, delay: float, poll: float = POLL_SECONDS
) -> tuple[float, float, list[float]]:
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
        time.sleep(poll)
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
    section("Waits", "No entry was lost. The golfers share the server's cores.", HEAD, rows)


def queued(teacher: str) -> None:
    """Time right entries while two golfers have three loops and three sleeps waiting."""
    roster = "id\n" + "".join(f"example{number}\n" for number in range(2 + RIGHT_ENTRIES))
    links = [golfer["link"] for golfer in ask(teacher, "teacher/links", roster)["links"]]
    ask(teacher, "teacher/settings", '{"open": true}')
    sources = iter(generate(2 * RIGHT_ENTRIES))
    alone = [golf(link, next(sources), 0, EAGER_SECONDS)[1] for link in links[2:]]
    start = time.monotonic()
    for link, source in list(zip(links, (LOOP, SLEEP))) * 3:
        ask(link, "entries", json.dumps({"question": "q17", "source": source}))
    words = []
    for link in links[:2]:
        while not ask(link, "contest")["holes"][0]["entries"][-1]["note"]:
            time.sleep(0.05)
        words.append(time.monotonic() - start)
    beside = [golf(link, next(sources), 1, EAGER_SECONDS)[1] for link in links[2:]]
    rows = [
        row("Verdict on a right entry, alone", alone),
        row("Verdict on a right entry, with six queued", beside),
        row("First word on a stuck entry", words),
    ]
    section("Loops and sleeps", "Right entries come one at a time.", HEAD, rows)


def serving(ninehole: Path, work: Callable[[str], None]) -> None:
    """Give the teacher's link of a new contest to some work."""
    with tempfile.TemporaryDirectory(prefix="ninehole-bench-") as scratch:
        output([ninehole, "init"], Path(scratch))
        serve = [str(ninehole), "serve", "--port=0"]
        with subprocess.Popen(serve, cwd=scratch, stdout=subprocess.PIPE, text=True) as server:
            try:
                work(next(iter(server.stdout or ())).split()[-1])
            finally:
                server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ninehole", type=executable, help="the binary (default: build one)")
    parser.add_argument("--golfers", type=count, default=300)
    parser.add_argument("--only-queued", action="store_true", help="leave the crowd out")
    options = parser.parse_args()
    try:
        ninehole = options.ninehole or build()
        print(f"# Contest benchmark\n\n- Hardware: {hardware()}")
        serving(ninehole, queued)
        if not options.only_queued:
            serving(ninehole, lambda teacher: load(teacher, options.golfers))
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
