"""The autograder's own scripts, run in a scratch copy of Gradescope's tree."""

import json
import os
import shutil

import pytest
from conftest import ROOT, example, run


@pytest.fixture
def tree(ninehole, course, tmp_path):
    (course / "utils.py").write_text("DIGITS = range(1, 10)\n")
    with (course / "rubric.yaml").open("a") as rubric:
        rubric.write("modules: [utils.py]\n")
    return unpacked(ninehole, course, tmp_path)


def unpacked(ninehole, course, tmp_path):
    run(ninehole, "export", "gradescope", cwd=course)
    root = tmp_path / "autograder"
    (root / "submission").mkdir(parents=True)
    run("unzip", course / "autograder.zip", "-d", root / "source")
    shutil.copy(root / "source/run_autograder", root)
    return root


def submit(tree, source, code=0):
    (tree / "submission/exam.py").write_text(source)
    run(tree / "run_autograder", code=code)
    return json.loads((tree / "results/results.json").read_text())


def test_it_scores_ranks_and_never_turns_a_fault_into_a_zero(tree):
    unready = submit(tree, example("golfed"), code=3)
    assert "score" not in unready and unready["tests"]
    (tree / "submission/exam_4_1_output.png").write_text("")
    run(tree / "source/setup.sh")

    right = submit(tree, example("golfed"))
    assert right["score"] == 5
    assert right["leaderboard"] == [{"name": "Length", "value": 119, "order": "asc"}]
    wrong = submit(tree, example("sums"))
    assert (wrong["score"], wrong["leaderboard"], wrong["tests"][0]["status"]) == (0, [], "failed")
    fault = submit(tree, "from example_absent_package import sudoku", code=3)
    assert "score" not in fault and "not a zero" in fault["output"]
    assert [test["visibility"] for test in fault["tests"]] == ["visible", "hidden"]
    assert "score" not in fault["tests"][0]


def test_it_warns_of_another_python(tree):
    (tree / "source/python-version").write_text("3.99.1")
    assert "but in Python 3.99 where" in run("sh", "-c", '"$0" 2>&1', tree / "source/setup.sh")


def test_it_builds_from_its_own_source_where_the_binary_does_not_run(tree, tmp_path):
    (tree / "source/prebuilt/ninehole").write_text("#!/bin/sh\nexit 127\n")
    # This cargo reuses the dependencies that the tests built, and does not optimise.
    options = "--debug --config profile.dev.package.ninehole.opt-level=0"
    (tmp_path / "cargo").write_text(f'#!/bin/sh\nexec {shutil.which("cargo")} "$@" {options}\n')
    (tmp_path / "cargo").chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    quickly = {**os.environ, "PATH": path, "CARGO_TARGET_DIR": str(ROOT / "target")}
    assert "from source" in run(tree / "source/setup.sh", env=quickly)
    assert submit(tree, example("golfed"))["score"] == 5


@pytest.mark.parametrize("problem, points", [("program", 2), ("tests", 4), ("manual", None)])
def test_every_kind_takes_its_files_along(ninehole, tmp_path, problem, points):
    course = tmp_path / "course"
    run(ninehole, "init", course, "--problem", problem)
    tree = unpacked(ninehole, course, tmp_path)
    run(tree / "source/setup.sh")
    answer = (course / "submissions/example-right.py").read_text() if points else "# Because."
    shutil.rmtree(course)
    assert submit(tree, answer)["tests"][0].get("score") == points
