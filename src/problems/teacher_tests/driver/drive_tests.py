"""Lists the teacher's tests, runs each on the answer, or cuts the hidden ones out."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import Any

import _ninehole_doctests as doctests
import _ninehole_frameworks as frameworks
import _ninehole_scripts as scripts
from _ninehole_checks import WATCH, Machinery
from _ninehole_formats import format_of
from _ninehole_hiding import is_in_hidden_region, public_copy
from _ninehole_loading import Answer
from _ninehole_testing import Failed, File, Subject, Test, Unfit

# These kinds of test see the answer's names without importing it.
SEE_NAMES = {"cell", "text", "ok", "otter", "script", "docstrings"}


class Suite:
    def __init__(self, answer: Answer, settings: dict[str, Any], is_listing: bool) -> None:
        self.subject = Subject(answer, settings, is_listing, MACHINERY)
        self.files = [File(name, source, self.subject) for name, source in settings["files"]]
        self.kinds = {file: format_of(file) for file in self.files}
        self.given_up: list[str] = answer.job["given_up"]
        self.tests: dict[str, tuple[File, Test]] = {}
        # Loading these files failed, and so do all their tests.
        self.errors: dict[str, BaseException] = {}

    def load(self) -> None:
        if SEE_NAMES.intersection(self.kinds.values()):
            self.subject.namespace()
        for_pytest = [file for file in self.files if self.kinds[file] == "pytest"]
        by_pytest: list[Test] = []
        if for_pytest:
            by_pytest, self.errors = frameworks.pytest_tests(for_pytest)
        for file in self.files:
            try:
                own = [test for test in by_pytest if test.key.startswith(f"{file.name}::")]
                self.tests.update((test.key, (file, test)) for test in own or self.tests_of(file))
            except (Exception, SystemExit) as error:
                self.errors[file.name] = error
        MACHINERY.remember()

    def tests_of(self, file: File) -> Iterable[Test]:
        readers: dict[str, Callable[[], Iterable[Test]]] = {
            "cell": lambda: scripts.cell_test(file),
            "script": lambda: scripts.script_tests(file, self.given_up),
            "text": lambda: doctests.text_tests(file, self.given_up),
            "docstrings": lambda: doctests.docstring_tests(file, file.tree),
            "ok": lambda: doctests.ok_tests(file),
            "otter": lambda: doctests.otter_tests(file),
            "unittest": lambda: frameworks.unittest_tests(file),
            "pytest": list,
        }
        return readers[self.kinds[file]]()

    def run_test(self, key: str, *_: object) -> object:
        """Return True if the test passes, or else how it failed. The answer's exceptions go on."""
        name = next(file.name for file in self.files if f"{key}::".startswith(f"{file.name}::"))
        file, test = self.tests.get(key) or (next(it for it in self.files if it.name == name), None)
        WATCH.cheat = WATCH.lacking = ""
        error: BaseException | None = None
        try:
            if not test:
                raise self.errors.get(name) or Failed("keeps the test from being collected")
            test.run()
        except BaseException as raised:
            error = raised
        if cheat := MACHINERY.restore() or self.subject.cheat or WATCH.cheat:
            return cheat, 0.0, "cheat"
        if WATCH.lacking:
            return f"does not define `{WATCH.lacking}`", 0.0, ""
        error = error and file.failure(error)
        if isinstance(error, Failed):
            return error.report
        if error:
            raise error
        return True

    def of_file(self, file: File) -> list[Test]:
        return [test for owner, test in self.tests.values() if owner is file]

    def require_sound(self) -> None:
        for name, error in self.errors.items():
            if isinstance(error, (Unfit, ModuleNotFoundError)):
                raise error
            advice = ". A `reference` may be needed to load it" * self.subject.is_stand_in
            raise Unfit(f"{name} raises {type(error).__name__}: {error}{advice}")
        for file in self.files:
            if not self.of_file(file):
                raise Unfit(f"{file.name} holds no test. List a helper under `files`")

    def list_tests(self, *_: object) -> list[tuple[str, str, bool]]:
        return [
            (it.key, f"{file.name}::{it.name}", bool(it.is_hidden) or is_in_hidden_region(file, it))
            for file, it in self.tests.values()
        ]

    def cut_out(self, _: object, hidden: list[str]) -> list[str | None]:
        return [public_copy(it, self.kinds[it], self.of_file(it), set(hidden)) for it in self.files]


def start(answer: Answer, encoded: str) -> dict[str, Callable[..., object]]:
    (wanted,), settings = answer.job["definitions"], json.loads(encoded)
    if wanted == "run_test":
        suite = Suite(answer, settings, is_listing=False)
        suite.load()
        return {wanted: suite.run_test}

    def for_the_teacher(*arguments: Any) -> object:
        """Return a string if the tests cannot be used."""
        try:
            suite = Suite(answer, settings, is_listing=True)
            suite.load()
            suite.require_sound()
            return getattr(suite, wanted)(*arguments)
        except Unfit as error:
            return str(error)

    return {wanted: for_the_teacher}


MACHINERY = Machinery()
