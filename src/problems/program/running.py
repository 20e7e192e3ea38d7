"""Runs a program as `python3 FILE ARGUMENTS` would. The child serves this one case."""

from __future__ import annotations

import atexit
import builtins
import contextlib
import gc
import json
import sys
from collections.abc import Callable
from typing import Any

from _ninehole_loading import Answer

# The worker has no exit handler that a program should run.
atexit._clear()
READ_LINE = builtins.input
# These stand on the descriptors 0 and 1, which each child has afresh.
STDIN = open(0, encoding="utf-8", errors="surrogateescape", closefd=False)
STDOUT = open(1, "w", encoding="utf-8", errors="surrogateescape", closefd=False)
# Windows takes the null device, on which it stands for now, for a terminal.
STDOUT.reconfigure(line_buffering=False)


def input_without_prompt(prompt: object = "") -> str:
    return READ_LINE()


def start(answer: Answer, encoded: str) -> dict[str, Callable[..., int]]:
    settings = json.loads(encoded)

    def run(stdin: str, arguments: list[str]) -> int:
        """Return the exit code. The input is on descriptor 0 already."""
        vars(sys).update(stdin=STDIN, __stdin__=STDIN, stdout=STDOUT, __stdout__=STDOUT)
        sys.argv[:] = [settings["file"], *arguments]
        if not settings["keeps_prompts"]:
            vars(builtins)["input"] = input_without_prompt
        namespace = vars(answer.new_module(is_main=True, file=settings["file"]))
        try:
            answer.run(namespace)
        except SystemExit as leaving:
            return code_of(leaving.code)
        finally:
            shut_down(namespace)
        return 0

    return {"run": run}


def code_of(reason: object) -> int:
    return 0 if reason is None else reason % 256 if isinstance(reason, int) else 1


def shut_down(namespace: dict[str, Any]) -> None:
    """Do what Python does on leaving, which writes out the files that were left open."""
    wait_for_threads()
    atexit._run_exitfuncs()
    flush()
    for name in reversed([name for name in namespace if not name.startswith("__")]):
        namespace.pop(name, None)
    gc.collect()
    flush()


def wait_for_threads() -> None:
    """Only Linux's guards refuse threads."""
    threading = sys.modules.get("threading")
    while threading and hasattr(threading, "main_thread"):
        own = threading.main_thread(), threading.current_thread()
        others = [it for it in threading.enumerate() if not it.daemon and it not in own]
        if not others:
            return
        others[0].join()


def flush() -> None:
    for stream in sys.stdout, STDOUT:
        with contextlib.suppress(ValueError, OSError, AttributeError):
            stream.flush()


def warm_up() -> None:
    """Fill Python's caches in the worker, since a child pays for each page that it writes to."""
    job = dict.fromkeys(["prelude", "adapter", "allowed_imports", "is_tolerant"])
    source = "a, b = map(int, '1 2'.split())\nif a < b:\n    c = f'{a / b:.1f}'"
    main = sys.modules["__main__"]
    for _ in range(10):
        json.loads('{"file": "a", "keeps_prompts": false}')
        answer = Answer({**job, "source": source, "helpers": {}, "modules": {}}, print)
        namespace = vars(answer.new_module(is_main=True))
        answer.run(namespace)
        shut_down(namespace)
    sys.modules["__main__"] = main


warm_up()
