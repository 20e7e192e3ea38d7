"""The same crate as a wheel, in a new virtualenv."""

import json
import shutil
import sys

from conftest import ROOT, run

NUMPY = """\
import numpy as np


def sudoku(b):
    a = np.array(b)
    boxes = a.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    return (np.sort(np.vstack([a, a.T, boxes])) == np.arange(1, 10)).all()
"""


def test_its_workers_grade_as_the_binary_does_and_see_numpy(ninehole, course, tmp_path):
    build = ["--out", tmp_path, "--target-dir", ROOT / "target/wheel", "--locked"]
    run(sys.executable, "-m", "maturin", "build", *build, cwd=ROOT)
    run(sys.executable, "-m", "venv", tmp_path / "env")
    run(tmp_path / "env/bin/pip", "install", "numpy", *tmp_path.glob("*.whl"))
    shutil.copytree(ROOT / "submissions", course / "submissions", dirs_exist_ok=True)
    (course / "submissions/numpy-user.py").write_text(NUMPY)

    run(tmp_path / "env/bin/ninehole", "grade", "--out", "wheel", cwd=course)
    run(ninehole, "grade", "--python", tmp_path / "env", "--out", "binary", cwd=course)
    wheel, binary = ((course / name / "results.json").read_text() for name in ("wheel", "binary"))
    assert wheel == binary
    assert json.loads(wheel)["students"][-1]["answers"][0]["status"] == "correct"
