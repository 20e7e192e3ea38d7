"""A class of 300 from download to returned feedback, in a browser and with no file edited by hand.

Set SCREENSHOTS to a folder to keep pictures of it.
"""

import csv
import io
import json
import subprocess
import zipfile

import pytest
from conftest import picture, run
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"
PLOT = """<svg xmlns="http://www.w3.org/2000/svg" width="320" height="140" onload="alert(1)">
<path d="M10 130 Q 200 130 310 10" fill="none" stroke="teal" stroke-width="3"/></svg>"""
RUBRIC = """\
title: Example exam
seed: 1
late: { percent: 10 }
questions:
  - { id: largest, problem: custom, function: largest, reference: largest.py, points: 2 }
  - { id: twice, problem: program, reference: twice.py, points: 1 }
  - { id: vowels, problem: tests, tests: test_vowels.py, file: vowels.py, points: 2 }
  - { id: why, problem: manual, points: 4 }
"""
COURSE = {
    "rubric.yaml": RUBRIC,
    "largest.py": "def largest(items):\n    return max(items, default=None)\n\n\n"
    "def examples():\n    return [([],), ([3, 1, 2],), ([1, 5],), ([4, -2, 9, 0],)]\n",
    "twice.py": "print(2 * int(input()))\n",
    "cases/twice/a.in": "4\n",
    "cases/twice/b.in": "-3\n",
    "test_vowels.py": "import unittest\nfrom vowels import vowels\nclass Test(unittest.TestCase):\n"
    "    def test_lower(self): self.assertEqual(vowels('hole'), 2)\n"
    "    def test_upper(self): self.assertEqual(vowels('A'), 1)\n",
    "why.md": "Why does sorting take $O(n \\log n)$ steps?",
}
IDS = [str(1000 + number) for number in range(300)]
EMPTY_LIST, STARTS_AT_ZERO, LOWER_CASE, MISNAMED = IDS[:94], IDS[94:99], IDS[100:140], IDS[150]
LATE = IDS[-3:]


def notebook(student):
    body = "return max(items, default=None)"
    if student in EMPTY_LIST:
        body = "return max(items)"
    elif student in STARTS_AT_ZERO:
        body = "return max([0, *items]) if items else None"
    name = "largets" if student == MISNAMED else "largest"
    text = "text" if student in LOWER_CASE else "text.lower()"
    outputs = [
        {"output_type": "display_data", "data": {"image/svg+xml": PLOT}},
        {"output_type": "display_data", "data": {"text/html": HOSTILE, "text/plain": HOSTILE}},
    ]
    why = f"There are **$\\log_2 n$** levels, so\n$$T(n) = \\sum_{{i=1}}^{{\\log n}} n$$\n{HOSTILE}"
    cells = [
        ("code", f"def {name}(items):\n    # by Example {student}\n    {body}", []),
        ("code", "print(int(input()) * 2)", ["twice"]),
        ("code", f"def vowels(text):\n    return sum(c in 'aeiou' for c in {text})", []),
        ("markdown", why, ["why"]),
        ("code", "pass  # draws the plot", ["why"]),
    ]
    cells = [{"cell_type": k, "source": s, "metadata": {"tags": t}} for k, s, t in cells]
    cells[-1]["outputs"] = outputs
    return json.dumps({"nbformat": 4, "cells": cells})


@pytest.fixture
def exam(tmp_path):
    for name, text in COURSE.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as download:
        for student in IDS:
            late = "_LATE" * (student in LATE)
            download.writestr(
                f"{spelt(student)}{late}_{student}_9{student}_exam.ipynb", notebook(student)
            )
    rows = "".join(f"Example,{student},1,\n" for student in IDS)
    (tmp_path / "gradebook.csv").write_text(f"Student,ID,Section,Example exam (7)\n{rows}")
    return tmp_path


def spelt(student):
    """Canvas's names have only letters."""
    return "example" + "".join("abcdefghij"[int(digit)] for digit in student)


@pytest.fixture
def link(ninehole, exam):
    run(ninehole, "grade", "download.zip", cwd=exam)
    review = [ninehole, "review", "--port=0"]
    with subprocess.Popen(review, cwd=exam, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.kill()


def press(page, keys):
    for key in keys:
        page.keyboard.press("Tab" if key == "\t" else key)
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def mark_by_keyboard(page):
    expect(page.locator("#queue h2")).to_contain_text(["Flagged", "To mark by hand", "Wrong"])
    expect(page.locator("#answer")).to_contain_text("largets")
    press(page, "m1.5\tOnly the name is misspelt\nn")

    expect(page.locator("#answer math")).to_have_count(3)
    expect(page.locator("#answer")).to_contain_text(HOSTILE)
    expect(page.locator(".saved pre")).to_have_text(HOSTILE)
    assert page.locator(".saved img").evaluate("it => it.decode().then(() => it.width)") == 320
    press(page, "i-1\tDoes not say what one level costs\n")
    picture(page, "desk-written")
    # What is typed and not saved stays with its own answer.
    press(page, "cFor this student only")
    page.keyboard.press("Escape")
    press(page, "n")
    expect(page.locator("#give [name=text]")).to_have_value("")
    press(page, "k")
    expect(page.locator("#give [name=text]")).to_have_value("For this student only")
    press(page, "n1" + "nf" * 298 + "n")

    expect(page.locator("#save")).to_have_text("Save for all 94")
    press(page, "i-1\tFails on an empty list\n")
    press(page, "p\tThink of `[]` here\n")
    picture(page, "desk-group")
    press(page, "lxm0.5\nu")
    expect(page.locator("#points-now")).to_have_text("1")
    press(page, "m0.25\nnv")
    expect(page.locator("#save")).to_have_text("Save for all 40")
    assert not any(word in page.locator("body").inner_text() for word in ("1100", spelt("1100")))
    press(page, "avnf")
    expect(page.locator("#said")).to_contain_text("No other task")
    expect(page.locator("#tally")).to_have_text("435 of 435 answers done")


def mark_on_a_phone(page):
    page.tap("#drawer summary")
    page.fill("#search", "1005")
    page.tap(".task:has-text('largest')")
    page.tap("text=Edit")
    page.fill("#item [name=points]", "-0.5")
    page.tap("#item button.main")
    expect(page.locator("#points-now")).to_have_text("1.5")
    picture(page, "phone-mark")
    page.tap("text=Late work")
    page.tap(f".link:has-text('{LATE[0]}')")
    page.tap("#extension button")
    expect(page.locator("#page")).to_contain_text("Any lateness is excused.")
    picture(page, "phone-late")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def decide_on_cases(page):
    page.click("nav >> text=Cases")
    page.click("text=Search for cases")
    case = page.locator(".proposal").first
    expect(case.locator("li")).to_contain_text([f"({id}) 2 → 0" for id in STARTS_AT_ZERO])
    picture(page, "desk-cases")
    for action, state in [
        ("Reject", "rejected by Ann"),
        ("Reconsider", "Accept"),
        ("Accept", "accepted"),
    ]:
        case.locator(f"button:text-is('{action}')").click()
        expect(case).to_contain_text(state)


def expected_total(student):
    largest = 1.5 if student in [*EMPTY_LIST, MISNAMED] else 0 if student in STARTS_AT_ZERO else 2
    largest = 0.25 if student == IDS[1] else largest
    total = largest + 1 + (1 if student in LOWER_CASE else 2) + (3 if student in IDS[:2] else 4)
    return round(total * (0.9 if student in LATE[1:] else 1), 2)


def test_from_download_to_returned_feedback(ninehole, exam, link, visit):
    ann = visit(link, viewport={"width": 1366, "height": 768})
    ann.fill("#naming input", "Ann")
    press(ann, "\n")
    mark_by_keyboard(ann)
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    ben = visit(link, color_scheme="dark", **phone)
    ben.fill("#naming input", "Ben")
    ben.tap("#naming button")
    mark_on_a_phone(ben)
    decide_on_cases(ann)
    ann.click("nav >> text=Finish")
    expect(ann.locator("#page tr").first).to_contain_text("2 → 0")
    picture(ann, "desk-finish", whole=False)
    ann.click("button:text('Write the reports')")
    expect(ann.locator("#changes")).to_have_text("No mark differs from the last run.")

    filled = run(ninehole, "export", "canvas", "--into", "gradebook.csv", cwd=exam)
    totals = {
        row["ID"]: float(row["Example exam (7)"]) for row in csv.DictReader(io.StringIO(filled))
    }
    assert totals == {student: expected_total(student) for student in IDS}
    run(ninehole, "export", "feedback", "--for", "canvas", cwd=exam)
    with zipfile.ZipFile(exam / "feedback.zip") as upload:
        letters = {name.split("_")[1]: upload.read(name).decode() for name in upload.namelist()}
    for student in IDS:
        assert f"{spelt(student)}\\n    Total: {totals[student]:g} of 9" in letters[student]
    assert [student for student in IDS if "Think of" in letters[student]] == IDS[:1]

    # The files alone give the same marks.
    before = (exam / "reports/results.json").read_bytes()
    run(ninehole, "grade", "download.zip", "--out", "again", cwd=exam)
    assert (exam / "again/results.json").read_bytes() == before
    for name in ("index", "feedback/1000", f"feedback/{LATE[1]}"):
        for page, device in [(ann, "desktop"), (ben, "phone")]:
            page.goto((exam / f"reports/{name}.html").as_uri())
            assert "`" not in page.locator("body").inner_text()
            picture(page, f"{device}-{name.replace('/', '-')}")
