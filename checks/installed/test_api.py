"""The Python API, as installed from the wheel."""

import _thread
import re
import signal
import threading
import time
from pathlib import Path

import ninehole
import numpy
import pytest

ROOT = Path(__file__).resolve().parents[2]
PAR = (ROOT / "submissions/example-par.py").read_text()


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_boards_go_in_and_come_out_as_plain_lists():
    puzzle = ninehole.generate(45, seed=1)
    assert puzzle == ninehole.generate(45, seed=1) and sum(puzzle.board, []).count(0) == 45
    assert ninehole.solve(numpy.array(puzzle.board)).solution == puzzle.solution
    assert ninehole.solve("." * 81).status == "several"
    assert ninehole.validate(puzzle.solution) and not ninehole.validate(puzzle.board)
    puzzle.solution[0][0] = 10
    broken = ninehole.validate(puzzle.solution)
    assert (broken.status, broken.cells) == ("broken", [(0, 0)])
    killer = ninehole.generate(variant="killer", size=6, seed=1)
    solved = ninehole.solve(killer.board, cages=killer.cages)
    assert solved.solution == killer.solution
    assert all("<svg" in thing._repr_html_() for thing in (killer, solved, broken))
    assert ninehole.cages(2, 10, excluding={6, 8, 9}) == [[3, 7]]


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: ninehole.solve([[1] * 9] * 8), "8 rows"),
        (lambda: ninehole.generate(70), "fewer than 17 clues"),
        (lambda: ninehole.generate(difficulty="tough"), "`tough` is none of easy"),
        (lambda: ninehole.length("x = 1"), "no function `sudoku`"),
        (lambda: ninehole.check("absent.py"), "absent.py: cannot be read"),
        (lambda: ninehole.check(PAR), "source="),
        (lambda: ninehole.solve(ninehole.generate()), "Pass its `board`"),
        (lambda: ninehole.generate(-1), "`holes` must be"),
        (lambda: ninehole.grade(), "submissions"),
    ],
)
def test_unusable_input_is_named(call, words):
    with pytest.raises(ninehole.InputError, match=words):
        call()


def test_answers_are_graded_in_another_process():
    assert ninehole.length(PAR) == ninehole.check(source=PAR).length == 98
    assert ninehole.check(source="import os\ndef sudoku(b): os._exit(0)").status == "error"
    wrong = ninehole.check(ROOT / "submissions/example-sums.py")
    assert not wrong and not ninehole.validate(wrong.counterexample.args[0])
    assert wrong._repr_html_().count("<td") == 81
    Path("class").mkdir()
    Path("class/&lt;b.py").write_text(PAR)
    results = ninehole.grade("class", no_sandbox=True)
    assert [(s.id, s.total) for s in results.students] == [("&lt;b", 5)]
    assert "&amp;lt;b" in results._repr_html_()
    assert all(bool(ninehole.validate(c.args[0])) is c.expected for c in ninehole.cases()[:200])


@pytest.mark.parametrize(
    "work",
    [
        lambda: ninehole.generate(230, size=16, seed=1),
        lambda: ninehole.check(source="def sudoku(b):\n    while True: pass"),
    ],
)
def test_long_work_lets_other_threads_run_and_stops_on_ctrl_c(work):
    def interrupt():
        time.sleep(0.5)
        _thread.interrupt_main()

    # A shell's background jobs start with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_the_example_in_the_docs_runs():
    Path("submissions").mkdir()
    Path("submissions/example.py").write_text(PAR)
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S
    )
    exec(example, {})
