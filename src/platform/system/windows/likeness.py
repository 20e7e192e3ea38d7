"""Makes Python on Windows do as it does on Linux, where the difference could change a mark."""

from __future__ import annotations

import builtins
import io
import os
import signal
import threading
from typing import Any

REAL_OPEN, REAL_WRAPPER, REAL_EXIT = io.open, io.TextIOWrapper, os._exit


class AnyWrapper(type):
    """Lets Python's own text files pass for instances of their stand-in."""

    def __instancecheck__(cls, thing: object) -> bool:
        return issubclass(type(thing), REAL_WRAPPER if cls is TextIOWrapper else cls)


class TextIOWrapper(io.TextIOWrapper, metaclass=AnyWrapper):  # type: ignore[metaclass]
    """By default this reads any line ending as a newline, and writes newlines as they are."""

    def __init__(
        self,
        buffer: Any,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        *rest: Any,
        **named: Any,
    ) -> None:
        self._unifies = newline is None and buffer.writable()
        super().__init__(buffer, encoding, errors, "" if self._unifies else newline, *rest, **named)

    def _unified(self, text: str) -> str:
        return text.replace("\r\n", "\n").replace("\r", "\n") if self._unifies else text

    def read(self, size: int | None = -1) -> str:
        return self._unified(super().read(size))

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._unified(super().readline(size))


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
    opened: Any = REAL_OPEN(file, mode, buffering, encoding, errors, newline, closefd, opener)
    if newline is not None or "b" in mode or not opened.writable():
        return opened
    settings = opened.encoding, errors, None, buffering == 1
    plain = TextIOWrapper(opened.detach(), *settings)
    vars(plain)["mode"] = mode
    return plain


def install(own_exit: int) -> None:
    """Put the stand-ins in place. `own_exit` marks an exit code as the answer's own."""
    vars(builtins)["open"] = open_plainly
    vars(io).update(open=open_plainly, TextIOWrapper=TextIOWrapper)
    vars(os).update(linesep="\n", _exit=lambda status: REAL_EXIT(own_exit | status & 0xFF))
    # The answer is not on the main thread, so it could set no handler, and its threads would be
    # daemons. Tests set alarms to stop endless loops, which the CPU limit does in their place.
    vars(signal).update(
        signal=lambda number, handler: signal.SIG_DFL, SIGALRM=14, alarm=lambda _: 0
    )
    vars(threading.current_thread())["_daemonic"] = False
