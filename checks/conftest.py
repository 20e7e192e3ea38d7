"""Checks that need more than Rust and Python. `.ci/run` installs what they use and runs them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent

# These are run by `test_wheel.py`, inside the virtualenv that has the wheel.
collect_ignore = ["installed"]


def run(*command, code=0, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def example(name):
    return (ROOT / f"submissions/example-{name}.py").read_text()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The binary and its tests, by name. They are copied, as checks build others in their place."""
    options = ["--locked", "--test=cli", "--no-run", "--message-format=json"]
    messages = map(json.loads, run("cargo", "test", *options, cwd=ROOT).splitlines())
    folder = tmp_path_factory.mktemp("bin")
    programs = (message for message in messages if message.get("executable"))
    return {it["target"]["name"]: Path(shutil.copy(it["executable"], folder)) for it in programs}


@pytest.fixture(scope="session")
def ninehole(built):
    return built["ninehole"]


@pytest.fixture
def course(tmp_path):
    """A course with the example rubric and no submissions yet."""
    folder = tmp_path / "course"
    (folder / "submissions").mkdir(parents=True)
    shutil.copy(ROOT / "rubric.yaml", folder)
    return folder


@pytest.fixture
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "install Chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. Any error or dialog fails the test."""
    trouble = []

    def open_page(link, **options):
        page = browser.new_page(**options)
        for event in ("pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on(
            "console", lambda said: "Security Policy" in said.text and trouble.append(said.text)
        )
        page.goto(link)
        return page

    expect.set_options(timeout=120_000)
    yield open_page
    assert trouble == []


def picture(page, name, whole=True):
    if "SCREENSHOTS" in os.environ:
        page.screenshot(path=f"{os.environ['SCREENSHOTS']}/{name}.png", full_page=whole)
