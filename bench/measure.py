"""Runs a command, and measures its time and memory."""

from __future__ import annotations

import contextlib
import ctypes
import os
import re
import resource
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

PR_SET_CHILD_SUBREAPER = 36
SAMPLE_SECONDS = 0.005
ORPHAN_SECONDS = 30


class BenchmarkError(Exception):
    """Something happened that would make the figures meaningless."""


@dataclass(frozen=True)
class Usage:
    """Seconds. CPU is user and system time, over the whole process tree."""

    wall: float
    cpu: float
    peak_bytes: int = 0
    # This is for all the command's processes together, with shared pages counted once.
    family_bytes: int = 0


def typical(runs: Sequence[Usage]) -> Usage:
    return Usage(median(run.wall for run in runs), median(run.cpu for run in runs))


def failure(command: Iterable[str | Path], status: int, printed: str) -> BenchmarkError:
    return BenchmarkError(f"`{shlex.join(map(str, command))}` exited {status}:\n{printed[-3000:]}")


def output(command: Sequence[str | Path], cwd: Path, env: Mapping[str, str] | None = None) -> str:
    """Run a command off the clock, and return its stdout."""
    done = subprocess.run(
        command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    if done.returncode:
        raise failure(command, done.returncode, done.stdout + done.stderr)
    return done.stdout


def timed(
    command: Sequence[str | Path],
    cwd: Path,
    env: Mapping[str, str] | None = None,
    *,
    open_files: int | None = None,
    watch_memory: bool = False,
) -> Usage:
    """Run a command on the clock. Nothing else may be a child of this process meanwhile."""
    limit = None
    if open_files is not None:
        limit = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (open_files, open_files))
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        adopt_orphans(True)
        try:
            cpu_before, start = children_cpu(), time.perf_counter()
            with subprocess.Popen(
                command,
                cwd=cwd,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=limit,
            ) as process:
                peaks = peak_memory(process) if watch_memory else (0, 0)
            wall = time.perf_counter() - start
            reap_orphans()
        finally:
            adopt_orphans(False)
        if process.returncode:
            log.seek(0)
            raise failure(command, process.returncode, log.read())
    return Usage(wall, children_cpu() - cpu_before, *peaks)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def adopt_orphans(adopt: bool) -> None:
    """A process's CPU time goes to whoever reaps it, so an orphan's would be lost to init."""
    arguments = map(ctypes.c_ulong, (adopt, 0, 0, 0))
    if ctypes.CDLL(None, use_errno=True).prctl(PR_SET_CHILD_SUBREAPER, *arguments):
        raise BenchmarkError(f"cannot adopt orphans: {os.strerror(ctypes.get_errno())}")


def reap_orphans() -> None:
    deadline = time.monotonic() + ORPHAN_SECONDS
    while time.monotonic() < deadline:
        try:
            pid, _ = os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return
        if pid == 0:
            time.sleep(SAMPLE_SECONDS)
    raise BenchmarkError("a grader left a process running, whose CPU time cannot be counted")


def peak_memory(process: subprocess.Popen[bytes]) -> tuple[int, int]:
    """Sample the memory of the process, and now and then that of its family, until it ends."""
    peak = together = samples = 0
    while process.poll() is None:
        peak = max(peak, bytes_of(process.pid, "status", "VmHWM"))
        if samples % 20 == 0:
            shares = (bytes_of(pid, "smaps_rollup", "Pss") for pid in family(process.pid))
            together = max(together, sum(shares))
        samples += 1
        time.sleep(SAMPLE_SECONDS)
    return peak, max(peak, together)


def bytes_of(pid: int, file: str, name: str) -> int:
    """A process that has ended has none."""
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        text = Path(f"/proc/{pid}/{file}").read_text()
        if found := re.search(rf"^{name}:\s*(\d+) kB", text, re.MULTILINE):
            return int(found[1]) * 1024
    return 0


def family(ancestor: int) -> list[int]:
    parents = {}
    for pid in filter(str.isdecimal, os.listdir("/proc")):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            after_name = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2]
            parents[int(pid)] = int(after_name.split()[1])
    members = [ancestor]
    for member in members:
        members += [pid for pid, parent in parents.items() if parent == member]
    return members
