"""Makes Python on Windows do as it does on Linux, where the difference could change a mark."""

from __future__ import annotations

import builtins
import io
import os
import signal
from typing import Any

REAL_OPEN, REAL_EXIT = io.open, os._exit


def open_plainly(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Any = None,
) -> Any:
    """Open a file so that a line which is written to it does not gain a carriage return."""
    if newline is None and "b" not in mode and mode.strip("t") != "r":
        newline = "\n"
    return REAL_OPEN(file, mode, buffering, encoding, errors, newline, closefd, opener)


def install(own_exit: int) -> None:
    """Put the stand-ins in place. `own_exit` marks an exit code as the answer's own."""
    vars(builtins)["open"] = vars(io)["open"] = open_plainly
    vars(os).update(linesep="\n", _exit=lambda status: REAL_EXIT(own_exit | status & 0xFF))
    # Only the main thread may set a handler, and the answer is not on it. No signal is ever sent.
    vars(signal)["signal"] = lambda number, handler: signal.getsignal(number)
