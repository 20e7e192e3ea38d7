"""Checks that need more than Rust and Python. `.ci/run` installs what they use and runs them."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def run(*command, code=0, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def example(name):
    return (ROOT / f"submissions/example-{name}.py").read_text()


@pytest.fixture(scope="session")
def ninehole():
    run("cargo", "build", "--release", "--locked", cwd=ROOT)
    return ROOT / "target/release/ninehole"


@pytest.fixture
def course(tmp_path):
    """A course with the example rubric and no submissions yet."""
    folder = tmp_path / "course"
    (folder / "submissions").mkdir(parents=True)
    shutil.copy(ROOT / "rubric.yaml", folder)
    return folder
