"""Runs tests that are written as sessions at Python's prompt, and otter's two formats."""

from __future__ import annotations

import ast
import doctest
import functools
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from _ninehole_scripts import Sequence
from _ninehole_testing import Failed, File, Test, Unfit, lines_of


class Runner(doctest.DocTestRunner):
    """Keeps the first failure."""

    error: BaseException | None = None

    def report_failure(self, out: object, test: object, example: doctest.Example, got: str) -> None:
        doubt = "spacing" if got.split() == example.want.split() else ""
        source, wanted = example.source.strip().split("\n")[0], example.want.strip() or "nothing"
        got = got.strip().split("\n")[-1] if example.exc_msg else got.strip() or "nothing"
        wanted = (example.exc_msg or wanted).strip()
        self.error = self.error or Failed(
            f"shows {got[:120]} for `{source[:120]}`, not {wanted[:120]}", doubt=doubt
        )

    def report_unexpected_exception(self, out: Any, test: Any, example: Any, exc_info: Any) -> None:
        is_assertion = exc_info[0] is AssertionError and example.source.startswith("assert")
        failed = Failed(f"fails `{example.source.strip()[:160]}`")
        self.error = self.error or (failed if is_assertion else exc_info[1])


def run_examples(file: File, examples: list[doctest.Example], namespace: dict[str, Any]) -> None:
    test, runner = doctest.DocTest(examples, {}, file.name, None, None, None), Runner(verbose=False)
    test.globs = namespace
    # doctest looks this name up in its own module first.
    vars(doctest)["compile"] = lambda source, *_: file.compile(
        ast.parse(source, "", "single"), "single"
    )
    runner.run(test, clear_globs=False)
    if runner.error:
        raise runner.error


def examples_in(file: File, text: str) -> list[doctest.Example]:
    try:
        examples = doctest.DocTestParser().get_examples(text, file.name)
    except ValueError as error:
        raise Unfit(str(error)) from None
    return [example for example in examples if not example.options.get(doctest.SKIP)]


def alone(file: File, text: str) -> Callable[[], None]:
    """Return a test of these examples, whose own names last no longer than it does."""
    examples = examples_in(file, text)
    return lambda: run_examples(file, examples, dict(file.subject.namespace()))


def text_tests(file: File, given_up: list[str]) -> Iterator[Test]:
    """Each example that checks something is a test, with those that lead up to it."""
    namespace = functools.cache(lambda: dict(file.subject.namespace()))
    sequence, examples = Sequence(given_up), examples_in(file, file.source)

    def run(some: list[doctest.Example]) -> None:
        run_examples(file, some, namespace())

    first = 0
    for index, example in enumerate(examples):
        if example.want or example.source.startswith("assert") or example is examples[-1]:
            key, line = f"{file.name}::{len(sequence.tests)}", example.lineno + 1
            test = sequence.add(key, functools.partial(run, examples[first : index + 1]))
            lines = range(line, line + (example.source + example.want).count("\n"))
            yield Test(key, f"line {line}", test, lines)
            first = index + 1


def docstring_tests(file: File, node: Any, path: str = "") -> Iterator[Test]:
    """Each docstring is a test of the answer. The code around it is never run."""
    text = ast.get_docstring(node) or ""
    if examples_in(file, text):
        name = path or "module"
        yield Test(f"{file.name}::{name}", name, alone(file, text), lines_of(node.body[0]))
    for inner in node.body:
        if isinstance(inner, (ast.FunctionDef, ast.ClassDef)):
            yield from docstring_tests(file, inner, f"{path}::{inner.name}".lstrip(":"))


def ok_specification(file: File) -> dict[str, Any]:
    names: dict[str, Any] = {}
    exec(compile(file.parse(), file.name, "exec"), names)
    return dict(names["test"])


def ok_tests(file: File) -> Iterator[Test]:
    test, count = ok_specification(file), 0
    for suite in test["suites"]:
        if suite.get("type", "doctest") != "doctest":
            raise Unfit(f"{file.name} has a suite of the type {suite['type']}, not doctest")
        for case in suite["cases"]:
            count += 1
            parts = suite.get("setup"), case["code"], suite.get("teardown")
            run = alone(file, "\n\n".join(textwrap.dedent(part or "") for part in parts))
            name = case.get("name") or f"{test['name']} - {count}"
            yield Test(f"{file.name}::{count}", name, run, is_hidden=case.get("hidden", True))


def otter_tests(file: File) -> Iterator[Test]:
    """Each function under otter's `test_case` is a test. otter itself need not be installed."""
    found: list[tuple[Callable[..., None], str | None, bool]] = []

    def test_case(
        name: str | None = None, points: Any = None, hidden: bool = False, **_: Any
    ) -> Any:
        return lambda function: found.append((function, name, hidden))

    def run(function: Callable[..., None]) -> None:
        given = file.subject.namespace()
        wanted = inspect.signature(function).parameters
        function(**{name: given if name == "env" else given.get(name) for name in wanted})

    for module in "otter", "otter.test_files":
        vars(sys.modules.setdefault(module, ModuleType(module)))["test_case"] = test_case
    names: dict[str, Any] = {}
    exec(file.compile(file.parse()), names)
    nodes = [node for node in file.parse().body if getattr(node, "decorator_list", None)]
    lines = {lines_of(node)[0]: lines_of(node) for node in nodes}
    for count, (function, name, hidden) in enumerate(found, 1):
        own = lines.get(function.__code__.co_firstlineno, range(0))
        key, name = f"{file.name}::{count}", name or f"{names.get('name')} - {count}"
        yield Test(key, name, functools.partial(run, function), own, hidden)
