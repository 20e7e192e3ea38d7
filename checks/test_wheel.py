"""The same crate as a wheel, in a new virtualenv."""

import json
import os
import platform
import shutil
import sys

import pytest
from conftest import ROOT, run

INSTALLED = ROOT / "checks/installed"
PYTEST = ["-m", "pytest", f"--confcutdir={INSTALLED}", "-p", "no:cacheprovider"]
PORTABLE = {"NINEHOLE_RUNNER": "portable"}
NUMPY = """\
import numpy as np


def sudoku(b):
    a = np.array(b)
    boxes = a.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    return (np.sort(np.vstack([a, a.T, boxes])) == np.arange(1, 10)).all()
"""


@pytest.fixture(scope="module")
def env(built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    quickly = ["--profile=dev", "--config=profile.dev.package.ninehole.opt-level=1"]
    build = ["--out", folder, "--locked", *quickly]
    run(sys.executable, "-m", "maturin", "build", *build, cwd=ROOT)
    run(sys.executable, "-m", "venv", folder / "env")
    packages = ["--requirement", ROOT / "checks/installed/requirements.txt", *folder.glob("*.whl")]
    run(folder / "env/bin/pip", "install", *packages)
    return folder / "env"


def test_the_api_and_the_notebook(env, tmp_path):
    run(env / "bin/python", *PYTEST, INSTALLED, cwd=tmp_path)


def test_the_tests_of_the_runner_pass_against_it(built, env):
    """The wheel differs from the binary only in how it starts, and how its workers do."""
    modules = "answers check containment custom doctor interruptions levels".split()
    against = {**os.environ, "NINEHOLE_COMMAND": str(env / "bin/ninehole")}
    filters = [f"{module}::" for module in modules]
    report = run(built["cli"], *filters, cwd=ROOT, env=against)
    assert all(f"test {module}" in report for module in filters)


def test_the_portable_runner_passes_the_same_tests(built):
    modules = "answers check containment doctor interruptions levels machine own_tests programs"
    filters = [f"{module}::" for module in modules.split()]
    portably = {**os.environ, "NINEHOLE_COMMAND": str(built["ninehole"]), **PORTABLE}
    report = run(built["cli"], *filters, cwd=ROOT, env=portably)
    assert all(f"test {module}" in report for module in filters)


def test_the_portable_runner_passes_what_windows_and_macos_must(env, tmp_path):
    portably = {**os.environ, **PORTABLE}
    assert "started afresh" in run(env / "bin/ninehole", "doctor", cwd=tmp_path, env=portably)
    run(env / "bin/python", *PYTEST, INSTALLED / "test_system.py", cwd=tmp_path, env=portably)


def test_a_wheel_in_the_course_serves_students_and_gradescope(ninehole, course, env, tmp_path):
    (wheel,) = env.parent.glob("*.whl")
    (course / "wheels").mkdir()
    release = wheel.name.rpartition("-")[0]
    shutil.copy(wheel, course / f"wheels/{release}-manylinux2014_{platform.machine()}.whl")
    run(ninehole, "handout", cwd=course)
    command = (ROOT / "docs/students.md").read_text().split("```text\n")[1].splitlines()[0]
    run(sys.executable, "-m", "venv", tmp_path / "student")
    run(tmp_path / "student/bin/python", "-m", *command.split(), cwd=course / "handout")
    answer = ROOT / "submissions/example-par.py"
    run(tmp_path / "student/bin/ninehole", "check", answer, cwd=course / "handout")

    run(ninehole, "export", "gradescope", cwd=course)
    run("unzip", course / "autograder.zip", "-d", tmp_path / "source")
    assert "from source" not in run(tmp_path / "source/setup.sh")
    assert "python3 -m ninehole" in (tmp_path / "source/bin/ninehole").read_text()


def test_its_workers_grade_as_the_binary_does_and_see_numpy(ninehole, course, env):
    shutil.copytree(ROOT / "submissions", course / "submissions", dirs_exist_ok=True)
    (course / "submissions/numpy-user.py").write_text(NUMPY)

    run(env / "bin/ninehole", "grade", "--out", "wheel", cwd=course)
    run(ninehole, "grade", "--python", env, "--out", "binary", cwd=course)
    wheel, binary = ((course / name / "results.json").read_text() for name in ("wheel", "binary"))
    assert wheel == binary
    assert json.loads(wheel)["students"][-1]["answers"][0]["status"] == "correct"


def test_numpy_arguments_are_kept_and_plotting_costs_nothing(ninehole, course, env):
    question = "{id: q, problem: custom, function: f, reference: ref.py, points: 1}"
    (course / "rubric.yaml").write_text(f"seed: 1\nmodules: [dice.py]\nquestions: [{question}]")
    (course / "dice.py").write_text("import numpy\nroll = lambda: numpy.random.randint(10**9)")
    right = "def f(a, n): return f'{a.dtype} {a.shape} {(a * n).sum()} {n.dtype}'\n"
    cases = "[(np.eye(n, 3, dtype='f4'), np.int8(n)) for n in range(4)]"
    (course / "ref.py").write_text(f"import numpy as np\n{right}def cases(rng): return {cases}")
    plots = f"import matplotlib.pyplot as plt\n{right.replace('return', 'return plt and')}"
    (course / "submissions/plots.py").write_text(plots)
    (course / "submissions/rolls.py").write_text("import dice\ndef f(a, n): return dice.roll()")

    for out in "first", "second":
        run(ninehole, "grade", "--python", env, "--out", out, cwd=course)
    first, second = ((course / out / "results.json").read_text() for out in ("first", "second"))
    assert first == second
    assert [student["total"] for student in json.loads(first)["students"]] == [1, 0]


@pytest.mark.parametrize("options", [[], ["--ipython"]])
def test_what_runs_whole_also_runs_cut(ninehole, env, options):
    tool = ROOT / "tools/check_slicer.py"
    assert "200 of 200" in run(
        env / "bin/python", tool, "--ninehole", ninehole, "--count=200", *options
    )
