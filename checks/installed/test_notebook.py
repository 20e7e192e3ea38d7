"""The starter notebook, through a real kernel."""

import subprocess
import sys

import nbformat
import ninehole
import pytest
from nbclient import NotebookClient

HELPER = "def whole(unit):\n    return sorted(unit) == [*range(1, 10)]"
WRONG = "%%golf\nsudoku = lambda b: all(map(whole, b))"
RIGHT = """%%golf q17
def sudoku(b):
    boxes = [sum((r[c : c + 3] for r in b[t : t + 3]), []) for t in (0, 3, 6) for c in (0, 3, 6)]
    return all(map(whole, [*b, *zip(*b), *boxes]))"""


def test_the_magic_shows_the_verdict_and_the_length_that_marking_gives(tmp_path):
    for command in ("init", "handout"):
        subprocess.run([sys.executable, "-m", "ninehole", command], cwd=tmp_path, check=True)
    notebook = nbformat.read(tmp_path / "handout/starter.ipynb", 4)
    nbformat.validate(notebook)
    for source in (HELPER, WRONG, RIGHT, "sudoku([[0] * 9] * 9)"):
        notebook.cells.append(nbformat.v4.new_code_cell(source))
        del notebook.cells[-1]["id"]
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path / "handout"}}).execute()

    starter, wrong, right, call = (
        cell.outputs[0].data for cell in notebook.cells if cell.get("outputs")
    )
    assert "NotImplementedError" in starter["text/plain"]
    assert "q17: wrong: accepts" in wrong["text/plain"] and wrong["text/html"].count("<td") == 81
    assert call["text/plain"] == "False"
    nbformat.write(notebook, tmp_path / "handed-in.ipynb")
    marked = ninehole.check(tmp_path / "handed-in.ipynb", rubric=tmp_path / "rubric.yaml")
    assert marked.length == len(HELPER + RIGHT) - len("%%golf q17\n") + 2
    assert right["text/plain"].splitlines()[1:] == [
        "It is proved right for every board with cells in -1..11.",
        f"Length: {marked.length} characters.",
        f"Next bonus: 1 more for under 200. Cut {marked.length - 199}.",
    ]


@pytest.mark.parametrize("problem", ["program", "tests"])
def test_programs_and_tests_are_practised_and_marked_in_the_notebook(tmp_path, problem):
    for command in (["init", "--problem", problem], ["handout"]):
        subprocess.run([sys.executable, "-m", "ninehole", *command], cwd=tmp_path, check=True)
    notebook = nbformat.read(tmp_path / "handout/starter.ipynb", 4)
    magic = notebook.cells.pop().source
    for example in ("wrong", "right"):
        source = (tmp_path / f"submissions/example-{example}.py").read_text("utf-8")
        notebook.cells.append(nbformat.v4.new_code_cell(magic + source))
        del notebook.cells[-1]["id"]
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path / "handout"}}).execute()

    assert ": correct" in notebook.cells[-1].outputs[0].data["text/plain"]
    nbformat.write(notebook, tmp_path / "handed-in.ipynb")
    marked = ninehole.check(tmp_path / "handed-in.ipynb", rubric=tmp_path / "rubric.yaml")
    assert marked and [*marked.tests.values()] == [True] * (4 if problem == "tests" else 0)
