"""Runs an answer on many inputs in one child, and stops each call after a number of lines.

An endless loop then costs a few milliseconds, and is stopped alike on every machine.
"""

from __future__ import annotations

import builtins
import contextlib
import copy
import dis
import functools
import io
import json
import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from _ninehole_loading import Answer

READ_LINE = builtins.input
# A few lines can take very long, as when a number is squared again and again. A call is stopped
# after this many CPU seconds more than its lines explain, and then counts as this many lines.
SPARE_SECONDS, LINES_FOR_SPARE_SECONDS = 0.2, 300_000


class OutOfLines(BaseException):
    """One call has used up its lines."""


class NoLinesLeft(BaseException):
    """All the calls together have used up theirs."""


class LeftOutByValid(Exception):
    """The reference's `valid` refuses the arguments."""


class InputLeftUnread(Exception):
    """The reference ends before its input does."""


@functools.cache
def jumps_on_the_spot(code: CodeType) -> bool:
    """Tell whether there is a loop such as `while True: pass`, in which Python reports no line."""
    jumps = {*dis.hasjrel, *dis.hasjabs}
    return any(it.opcode in jumps and it.argval == it.offset for it in dis.get_instructions(code))


class Screen:
    """Serves the definitions that `screening.rs` names. `Screen::new` there lists the settings."""

    def __init__(self, answer: Answer, settings: dict[str, Any]) -> None:
        self.answer, self.settings = answer, settings
        self.lines = answer.job["source"].split("\n")
        self.lines_left: int = settings["effort"]["in_all"]
        self.names: dict[str, Any] = {}
        # Each branch is a line with the one that ran before it.
        self.branches: set[int] = set()
        self.notes: list[tuple[int, bool]] = []

    def counted(self, work: Callable[..., Any], *args: Any) -> Any:
        if self.lines_left <= 0:
            raise NoLinesLeft
        left = given = self.settings["effort"]["each"]
        last, branches, known = 0, self.branches, len(self.branches)
        has_loop = "while" in self.answer.job["source"]
        seconds, clock = SPARE_SECONDS + given / 1e6, time.perf_counter
        deadline, cpu_deadline = clock() + seconds, time.process_time() + seconds

        def on_line(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal left, last
            left -= 1
            if left < 0:
                raise OutOfLines
            if clock() > deadline and time.process_time() > cpu_deadline:
                left = -LINES_FOR_SPARE_SECONDS
                raise OutOfLines
            line = frame.f_lineno or 0
            branches.add(last << 16 | line)
            last = line
            return on_line

        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            # Only the code of the student or the teacher has such a name.
            file = frame.f_code.co_filename
            if file[0] != "<" or file.startswith(("<_", "<frozen")):
                return None
            if has_loop and jumps_on_the_spot(frame.f_code):
                frame.f_trace_opcodes = True
            return on_line

        sys.settrace(on_call)
        try:
            return work(*args)
        finally:
            sys.settrace(None)
            self.lines_left -= given - left
            self.notes[-1] = given - left, len(branches) > known
            # The answer may have caught the first one.
            if left < 0:
                raise OutOfLines

    def load(self) -> None:
        self.names = {}
        if self.settings["as_program"] is None:
            namespace = vars(self.answer.new_module(self.answer.job["is_main"]))
            self.answer.run(namespace)
            self.names = namespace

    def edit(self, line: int, text: str) -> None:
        """Start afresh, with other text in the place of one line, which is counted from 1."""
        self.notes.append((0, False))
        lines = [*self.lines[: line - 1], text, *self.lines[line:]]
        self.answer.job["source"] = "\n".join(lines)
        self.counted(self.load)

    def call(self, *args: Any) -> Any:
        self.notes.append((0, False))
        if self.settings["as_program"] is not None:
            return self.counted(self.run_program, *args)
        if self.settings["is_reference"] and not self.is_valid(args):
            raise LeftOutByValid
        result = self.counted(self.names[self.settings["function"]], *args)
        return None if self.settings["ignores_result"] else result

    def is_valid(self, args: tuple[Any, ...]) -> bool:
        valid = self.names.get("valid")
        if not callable(valid) or self.settings["function"] == "valid":
            return True
        try:
            return bool(self.counted(valid, *copy.deepcopy(args)))
        except Exception:
            return False

    def run_program(self, stdin: str, arguments: list[str]) -> tuple[str, int]:
        """Return what the program prints, and its exit code."""
        program, code = self.settings["as_program"], 0
        given = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
        printed = io.BytesIO()
        output = io.TextIOWrapper(printed, "utf-8", newline="\n", write_through=True)
        vars(sys).update(stdin=given, __stdin__=given, stdout=output, __stdout__=output)
        sys.argv[:] = [program["file"], *arguments]
        vars(builtins)["input"] = (
            READ_LINE if program["keeps_prompts"] else lambda _="": READ_LINE()
        )
        namespace = vars(self.answer.new_module(is_main=True, file=program["file"]))
        namespace["open"] = lambda file, mode="r", *args, **options: (
            (given.buffer if "b" in mode else given)
            if file == 0
            else open(file, mode, *args, **options)
        )
        try:
            self.answer.run(namespace)
        except SystemExit as leaving:
            code = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
        with contextlib.suppress(ValueError):
            if self.settings["refuses_unread"] and given.read().strip():
                raise InputLeftUnread
        return printed.getvalue().decode(errors="replace"), code % 256

    def take_notes(self) -> list[tuple[int, bool]]:
        """Say of each step since the last time how many lines it ran, and if a branch was new."""
        notes, self.notes = self.notes, []
        return notes


def start(answer: Answer, encoded: str) -> dict[str, Callable[..., Any]]:
    vars(time)["sleep"] = lambda seconds: None
    screen = Screen(answer, json.loads(encoded))
    screen.load()
    function: str = screen.settings["function"]
    definitions: dict[str, Callable[..., Any]] = {function: screen.call}
    definitions["<edit>"], definitions["<notes>"] = screen.edit, screen.take_notes
    return definitions
