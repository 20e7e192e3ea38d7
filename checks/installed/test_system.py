"""What must hold on every system. These run with both runners, under Wine, and in a release.

They need only pytest, and the marks that they expect are those that Linux gives.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import ninehole
import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "ninehole"]
DOUBLING = "{id: q, problem: custom, function: f, reference: ref.py, points: 1, limits: %s}"
RIGHT = "def f(n): return 2 * n\n"


def run(*words, cwd, codes=(0,)):
    done = subprocess.run([*COMMAND, *map(str, words)], cwd=cwd, capture_output=True, input=b"")
    said = (done.stdout + done.stderr).decode()
    assert done.returncode in codes, said
    return said


def grade(course, *paths, codes=(0,)):
    run("grade", "--no-sandbox", *paths, cwd=course, codes=codes)
    students = json.loads((course / "reports/results.json").read_bytes())["students"]
    return {student["id"]: student["answers"][0] for student in students}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def doubling(course, limits="{}"):
    rubric = f"seed: 1\nquestions: [{DOUBLING % limits}]\n"
    write(course, {"rubric.yaml": rubric, "ref.py": RIGHT + "def cases(rng): return zip(range(9))"})


def eventually(look):
    deadline = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "Prüfung 2 (试验)"
    folder.mkdir()
    return folder


def test_the_example_course(course):
    shutil.copy(ROOT / "rubric.yaml", course)
    answers = grade(course, ROOT / "submissions")
    assert {id[len("example-") :]: (it["status"], it["length"]) for id, it in answers.items()} == {
        "broken": ("error", None),
        "crashes": ("error", 156),
        "golfed": ("correct", 119),
        "long": ("correct", 761),
        "loops": ("timeout", 135),
        "no-boxes": ("wrong", 93),
        "no-range": ("wrong", 180),
        "par": ("correct", 98),
        "pooled": ("wrong", 241),
        "powers": ("correct", 192),
        "remembers": ("wrong", 236),
        "sums": ("wrong", 176),
        "tidy": ("correct", 229),
    }
    assert answers["example-par"]["proof"]["status"] == "proved"


@pytest.mark.parametrize("problem", ["program", "tests", "custom"])
def test_each_kind_of_question(course, problem):
    run("init", "--problem", problem, cwd=course)
    statuses = {id: answer["status"] for id, answer in grade(course).items()}
    assert statuses == {"example-right": "correct", "example-wrong": "wrong"}


def test_a_program_reads_and_writes_the_same_bytes_everywhere(course):
    question = "{id: p, problem: program, match: exact, points: 1}"
    saving = "open('t', 'w').write(input() + '\\n')\nprint(open('t', 'rb').read().decode(), end='')"
    updating = "open('t', 'w').write(input() + '\\r\\n')\nprint(*open('t', 'r+'), end='')"
    wrapping = "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(input())"
    files = {
        "rubric.yaml": f"seed: 1\nquestions: [{question}]\n",
        "cases/p/a.in": "é\x1a雪\n",
        "cases/p/a.out": "é\x1a雪\n",
        "submissions/plain.py": "print(input())",
        "submissions/raw.py": "import os\nos.write(1, os.read(0, 99))\nos._exit(256)",
        "submissions/reopens.py": "open(1, 'w').write(open(0).read())",
        "submissions/saves.py": saving,
        "submissions/updates.py": updating,
        "submissions/wraps.py": wrapping,
        "submissions/z-returns.py": "print(input(), end='\\r\\n')",
    }
    write(course, files)
    assert [it["status"] for it in grade(course).values()] == ["correct"] * 6 + ["wrong"]


def test_the_limits_hold_and_only_cost_the_answer_that_passes_them(course):
    doubling(course, "{cpu_seconds: 1, memory_mb: 100}")
    # Later Pythons limit recursion through C themselves, and by the system.
    depth = 8000 if sys.version_info < (3, 12) else 200
    deep = (
        f"sys.setrecursionlimit(10**5); (g := functools.cache(lambda k: k and g(k - 1)))({depth})"
    )
    bodies = {
        "loops": ("timeout", "while True: pass"),
        "sleeps": ("timeout", "time.sleep(999)"),
        "dozes": ("timeout", "while True: time.sleep(0.02)"),
        "grows": ("memory", "big = b'x' * (300 << 20); time.sleep(0.3)"),
        "fits": ("correct", "big = b'x' * (50 << 20)"),
        "floods": ("timeout", "while True: print('x' * 999)"),
        "fills": (
            "error",
            "f = open('o', 'wb')\n    while f.write(bytes(999999)): time.sleep(0.01)",
        ),
        "exits": ("error", "os._exit(1)"),
        "crashes": ("error", "import ctypes; ctypes.pythonapi.Py_FatalError(b'')"),
        "reads": ("error", "input()"),
        "recurses": ("correct", deep),
        "scratches": ("correct", "import tempfile; tempfile.TemporaryFile().write(b'x')"),
    }
    source = "import functools, os, sys, time\ndef f(n):\n    %s\n    return 2 * n\n"
    write(course, {f"submissions/{id}.py": source % body for id, (_, body) in bodies.items()})
    statuses = {id: answer["status"] for id, answer in grade(course).items()}
    assert statuses == {id: status for id, (status, _) in bodies.items()}


def test_a_thread_is_waited_for_where_it_may_start(course):
    source = "import threading\nthreading.Timer(0.3, print, ['late']).start()"
    rubric = "seed: 1\nquestions: [{id: p, problem: program, points: 1}]\n"
    write(course, {"rubric.yaml": rubric, "cases/p/a.out": "late\n", "submissions/a.py": source})
    may_start = "can start a thread" in run("doctor", cwd=course)
    assert grade(course)["a"]["status"] == ("correct" if may_start else "error")


def test_another_python_may_be_in_any_folder(course):
    doubling(course)
    write(course, {"a.py": RIGHT})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", course / "José"], check=True)
    assert "correct" in run("check", "a.py", "--python", course / "José", cwd=course)


def test_every_id_gets_a_page_of_its_own(course):
    doubling(course)
    ids = ["con", "NUL", "aux.x", "Ada", "ada", "a:b", "a?b", "dot.", "Zoë 雪"]
    with zipfile.ZipFile(course / "class.zip", "w") as download:
        for id in ids:
            download.writestr(f"{id}/q.py", RIGHT)
    assert sorted(grade(course, "class.zip")) == sorted(ids)
    pages = list((course / "reports/feedback").iterdir())
    assert len({page.name.lower() for page in pages}) == len(ids)
    assert all(b"correct" in page.read_bytes() for page in pages)


def test_an_open_report_is_replaced_or_all_are_left_alone(course):
    doubling(course)
    write(course, {"submissions/ada.py": RIGHT})
    grade(course)
    write(course, {"submissions/bob.py": RIGHT})
    with open(course / "reports/grades.csv", "rb"):
        said = run("grade", "--no-sandbox", cwd=course, codes=[3 if os.name == "nt" else 0])
    is_refused = "grades.csv: is open in another program" in said
    assert is_refused == (os.name == "nt")
    for report in "grades.csv", "results.json":
        assert (b"bob" in (course / "reports" / report).read_bytes()) != is_refused
    assert list(grade(course)) == ["ada", "bob"]


def test_no_answer_outlives_ninehole(course, tmp_path):
    doubling(course, "{cpu_seconds: 600}")
    beating = "while True: open('beat', 'a').write('x'); sum(range(10**5))"
    write(course, {"submissions/ada.py": f"def f(n):\n    {beating}"})
    scratch = {**os.environ, "TMPDIR": str(tmp_path), "TMP": str(tmp_path)}
    # The virtualenv's launcher is not the process to end, so ninehole says which it is.
    start = "import os,ninehole.__main__ as m;print(os.getpid(),flush=True);m.main()"
    words = [sys.executable, "-c", start, "grade", "--no-sandbox"]
    with subprocess.Popen(words, cwd=course, env=scratch, stdout=subprocess.PIPE) as grading:
        process = int(grading.stdout.readline())
        try:
            beat = eventually(lambda: next(tmp_path.glob("ninehole-*/*/beat"), None))
        finally:
            os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))

    def has_stopped():
        sizes = [
            time.sleep(1) or list(map(os.path.getsize, beat.parent.glob("beat"))) for _ in "ab"
        ]
        return sizes[0] == sizes[1]

    eventually(has_stopped)


def test_a_guard_is_claimed_only_if_it_holds(course):
    doubling(course)
    write(course, {"submissions/ada.py": RIGHT})
    report = run("doctor", cwd=course)
    assert "cannot pass the memory limit" in report and "cannot pass the CPU limit" in report
    is_confined = "cannot read a private file" in report
    assert is_confined != ("no file isolation" in report)

    said = run("grade", cwd=course, codes=[0 if is_confined else 3])
    assert ("--no-sandbox" in said and len(said.splitlines()) == 2) != is_confined
    if not is_confined:
        with pytest.raises(ninehole.GraderError, match="no_sandbox=True"):
            ninehole.grade(course / "submissions", rubric=course / "rubric.yaml")
        assert "never served" in run("serve", cwd=course, codes=[3])
    results = ninehole.grade(course / "submissions", rubric=course / "rubric.yaml", no_sandbox=True)
    assert results.students[0].total == 1


def test_a_student_is_not_warned_of_anything(course):
    run("init", "--problem", "custom", cwd=course)
    run("handout", cwd=course)
    said = run("check", course / "submissions/example-right.py", cwd=course / "handout")
    assert "correct" in said and "warning" not in said


def test_the_autograder_has_a_ninehole_or_names_the_wheel(course):
    doubling(course)
    said = run("export", "gradescope", cwd=course)
    with zipfile.ZipFile(course / "autograder.zip") as autograder:
        names, setup = autograder.namelist(), autograder.getinfo("setup.sh")
    unix = 3
    assert (setup.create_system, setup.external_attr >> 16 & 0o777) == (unix, 0o755)
    assert any(name.startswith("prebuilt/") for name in names) != ("manylinux" in said)
    assert "course/rubric.yaml" in names and not any("\\" in name for name in names)
