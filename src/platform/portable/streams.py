"""Gives an interpreter its standard streams and its folder.

Python does this because on Windows only its own C library knows its descriptors.
"""

from __future__ import annotations

import os


def attach(descriptor: int, path: str | os.PathLike[str]) -> None:
    opened = os.open(path, os.O_RDWR | getattr(os, "O_BINARY", 0))
    os.dup2(opened, descriptor)
    os.close(opened)


def silence() -> None:
    for descriptor in 0, 1, 2:
        attach(descriptor, os.devnull)


def connect(stdin: os.PathLike[str], stdout: os.PathLike[str]) -> None:
    attach(0, stdin)
    attach(1, stdout)


def move_into(scratch: str) -> None:
    os.chdir(scratch)
    os.environ["TMPDIR"] = scratch
