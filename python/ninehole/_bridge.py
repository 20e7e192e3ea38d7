"""Reaches the Rust code, by calling the engine or by running the command in its own process."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from ninehole import _native

_native.set_host(sys.executable, _native.__file__)
# Unlike `-m`, this finds the same package whatever the current folder holds.
_LAUNCH = "import sys;sys.path[0]=sys.argv.pop(1);import ninehole.__main__ as m;sys.exit(m.main())"


class InputError(ValueError):
    """A board, a file or an option cannot be used."""


class GraderError(RuntimeError):
    """The grader could not do its job."""


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    hint = " Pass its `board`." if hasattr(value, "board") else ""
    raise InputError(f"a {type(value).__name__} is no list, number or string.{hint}")


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain, ensure_ascii=False)


def check_counts(least: int = 0, **arguments: object) -> None:
    """Refuse any argument that is neither None nor a whole number of at least `least`."""
    for name, value in arguments.items():
        if value is not None and not (isinstance(value, Integral) and int(value) >= least):
            raise InputError(f"`{name}` must be a whole number, {least} or more, not {value!r}")


def ask(kind: str, request: object) -> Any:
    try:
        return json.loads(_native.ask(to_json({kind: request})))
    except ValueError as error:
        raise InputError(str(error)) from None
    except RuntimeError as error:
        raise GraderError(str(error)) from None


def _run(words: list[str], given: bytes) -> subprocess.CompletedProcess[bytes]:
    """Run a program. Windows lets no interruption end a wait, so each wait is short."""
    pipe = subprocess.PIPE
    with tempfile.TemporaryFile() as stdin:
        stdin.write(given)
        stdin.seek(0)
        with subprocess.Popen(words, stdin=stdin, stdout=pipe, stderr=pipe) as process:
            try:
                while True:
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        out, said = process.communicate(timeout=0.1)
                        return subprocess.CompletedProcess(words, process.returncode, out, said)
            finally:
                process.kill()


def command(name: str, *paths: str, given: bytes = b"", **options: object) -> str:
    """Return what the command prints. Its warnings become Python's, and Ctrl-C kills it."""
    flags = [
        f"--{key.replace('_', '-')}" if value is True else f"--{key}={value}"
        for key, value in options.items()
        if value is not None and value is not False
    ]
    home = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    words = [sys.executable, "-c", _LAUNCH, home, name, *flags, "--", *paths]
    done = _run(words, given)
    said = done.stderr.decode(errors="replace")
    remarks, failed, cause = f"\n{said}".partition("\nerror: ")
    for line in remarks.splitlines():
        if line.startswith(("warning: ", "note: no rubric")):
            warnings.warn(line.partition(": ")[2], stacklevel=3)
    if failed or done.returncode not in (0, 1, 3) or not done.stdout:
        kind = InputError if done.returncode == 2 else GraderError
        cause = (cause or said).split("\n\n")[0].strip() or "the grader was killed"
        raise kind(cause.replace("--no-sandbox", "`no_sandbox=True`"))
    return done.stdout.decode()
