"""Runs unittest's and pytest's tests, one at a time, with the real frameworks."""

from __future__ import annotations

import collections
import contextlib
import functools
import importlib
import importlib.util
import os
import unittest
import unittest.mock
from collections.abc import Iterator
from typing import Any

from _ninehole_testing import Failed, File, Test, Unfit, lines_of, require_names

# Importing pytest and its parts takes longer than running most tests, so the worker does it.
with contextlib.suppress(ImportError):
    for part in importlib.import_module("_pytest.config").default_plugins:
        importlib.import_module(f"_pytest.{part}")
    importlib.import_module("pytest")

# `raise _ShouldStop` would otherwise end a test early as a success.
vars(unittest.case)["_ShouldStop"] = ()

# Nothing here has a terminal or a cache.
IDLE_PLUGINS = (
    "cacheprovider stepwise faulthandler pastebin doctest setuponly setupplan "
    "terminal threadexception unraisableexception terminalprogress"
).split()


def lines_of_test(file: File, path: list[str]) -> range:
    """Return the lines of the function that these names of classes and a function lead to."""
    node: Any = file.tree
    for name in path:
        found = [inner for inner in node.body if getattr(inner, "name", None) == name]
        if not found:
            return range(0)
        node = found[-1]
    return lines_of(node)


class Result(unittest.TestResult):
    """Keeps the first exception. One result serves all tests, so that class fixtures last."""

    error: BaseException | None = None
    succeeded: object = None

    def addError(self, test: object, err: Any) -> None:
        self.error = self.error or err[1]

    addFailure = addExpectedFailure = addError

    def addSubTest(self, test: object, subtest: object, err: Any) -> None:
        self.error = self.error or (err and err[1])

    def addSkip(self, test: object, reason: str) -> None:
        self.error = self.error or Failed("skips the test", doubt="skip")

    def addSuccess(self, test: object) -> None:
        self.succeeded = test


def unittest_tests(file: File) -> Iterator[Test]:
    (module, lacking), result = file.as_module(), Result()
    vars(result)["_testRunEntered"] = True

    def run(case: unittest.TestCase, method: object) -> None:
        require_names(method, lacking)
        result.error = result.succeeded = None
        unittest.TestSuite([case]).run(result)
        if result.error or result.succeeded is not case:
            raise result.error or Failed("fails in the set-up of its class")

    for case in cases_in(unittest.TestLoader().loadTestsFromModule(module)):
        path = [type(case).__name__, case.id().rpartition(".")[2]]
        method, name = getattr(case, path[1], None), "::".join(path)
        if not is_excused_by_unittest(case, method):
            test = functools.partial(run, case, method)
            yield Test(f"{file.name}::{name}", name, test, lines_of_test(file, path))


def cases_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for member in suite:
        yield from cases_in(member) if isinstance(member, unittest.TestSuite) else [member]


def is_excused_by_unittest(*owners: object) -> bool:
    marks = "__unittest_skip__", "__unittest_expecting_failure__"
    return any(getattr(owner, mark, False) for owner in owners for mark in marks)


def pytest_tests(files: list[File]) -> tuple[list[Test], dict[str, BaseException]]:
    """Return the tests, and the exception of each file that could not be collected."""
    pytest: Any = importlib.import_module("pytest")
    by_path = {os.path.abspath(file.name): file for file in files}
    errors: dict[str, BaseException] = {}
    lacking: set[str] = set()
    # These are the running test's exceptions, and its phases that passed.
    raised: list[BaseException] = []
    passed: list[str] = []

    class InMemory(pytest.Module):  # type: ignore[misc]
        def _getobj(self) -> object:
            file = by_path[str(self.path)]
            try:
                module, more = file.as_module()
            except BaseException as error:
                errors[file.name] = error
                return type(os)(file.name)
            lacking.update(more)
            self.config.pluginmanager.consider_module(module)
            return module

    class Hooks:
        def pytest_pycollect_makemodule(self, module_path: Any, parent: Any) -> Any:
            return (
                InMemory.from_parent(parent, path=module_path)
                if str(module_path) in by_path
                else None
            )

        def pytest_exception_interact(self, node: Any, call: Any) -> None:
            if call.when == "collect" and str(node.path) in by_path:
                errors[by_path[str(node.path)].name] = call.excinfo.value

        @pytest.hookimpl(tryfirst=True)  # type: ignore[untyped-decorator]
        def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
            # pytest's own report would format the traceback, which is slow and is not used.
            excused = getattr(item, "_excinfo", None) or []
            failures = [it.value for it in [*excused, call.excinfo] if it]
            raised.extend(failures)
            passed.extend([] if failures else [call.when])
            outcome = "failed" if failures else "passed"
            return pytest.TestReport(item.nodeid, item.location, {}, outcome, None, call.when)

    session = collect(pytest, files, Hooks())

    def run(item: Any, following: Any) -> None:
        require_names(getattr(item, "function", None), lacking)
        raised.clear()
        passed.clear()
        session._setupstate.teardown_exact(item)
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        if raised or "call" not in passed:
            raise raised[0] if raised else Failed("did not report")

    tests, counts = [], collections.Counter[str]()
    for item, following in zip(session.items, [*session.items[1:], None]):
        file, name = by_path[str(item.path)], item.nodeid.partition("::")[2]
        function = name.partition("[")[0]
        counts[file.name + function] += 1
        if not (file.subject.is_listing and is_excused(item)):
            key = f"{file.name}::{function}::{counts[file.name + function]}"
            lines = lines_of_test(file, function.split("::"))
            tests.append(Test(key, name, functools.partial(run, item, following), lines))
    return tests, errors


def collect(pytest: Any, files: list[File], hooks: object) -> Any:
    """Start pytest, and return a session that has collected its tests."""
    given = [name for _, _, names in os.walk(".") for name in names if name.endswith(".py")]
    text = "".join(file.source for file in files)
    plugins = [f"-pno:{name}" for name in IDLE_PLUGINS]
    plugins += [] if "caplog" in text or "conftest.py" in given else ["-pno:logging"]
    plugins += [] if "record_" in text else ["-pno:junitxml"]
    plugins += ["-ppytest_mock"] if importlib.util.find_spec("pytest_mock") else []
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = ["--rootdir=.", "--confcutdir=.", "--basetemp=.pytest", "--assert=plain", "-s"]
    options += ["-c", os.devnull, *plugins, *(file.name for file in files)]
    # These private calls are the steps of `pytest.main`, which could only run all tests at once.
    config = importlib.import_module("_pytest.config")._prepareconfig(options, [hooks])
    session = pytest.Session.from_config(config)
    config._do_configure()
    config.hook.pytest_sessionstart(session=session)
    config.hook.pytest_collection(session=session)
    return session


def is_excused(item: Any) -> bool:
    """Tell whether the teacher marked a test to be skipped or to fail. It is then left out."""
    skipping: Any = importlib.import_module("_pytest.skipping")
    if skipping.evaluate_skip_marks(item) or skipping.evaluate_xfail_marks(item):
        return True
    if is_excused_by_unittest(getattr(item, "obj", None), getattr(item, "cls", None)):
        return True
    for name in set(item.fixturenames).difference(item._fixtureinfo.name2fixturedefs, ["request"]):
        raise Unfit(f"{item.name} needs the fixture `{name}`. List its conftest.py under `files`")
    return False
