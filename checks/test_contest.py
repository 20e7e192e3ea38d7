"""A contest from start to end, in a browser. Set SCREENSHOTS to a folder to keep pictures of it."""

import subprocess
from datetime import datetime, timedelta

import pytest
from conftest import example, picture
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def link(ninehole, course):
    (course / "question.md").write_text(f"# Winning boards\n\nWrite `sudoku(b)`. {HOSTILE}\n")
    serve = [ninehole, "serve", "--port=0"]
    with subprocess.Popen(serve, cwd=course, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.kill()


def test_join_fail_pass_be_overtaken_and_see_the_code(visit, link):
    teacher = visit(link)
    teacher.fill("#roster textarea", f"id,name\na,Example A\nb,{HOSTILE}\n")
    teacher.click("text=Make links")
    expect(teacher.locator("#links tr")).to_have_count(2)
    links = teacher.locator("#links td:last-child").all_text_contents()
    teacher.click("text=Open the contest")
    assert "#" not in teacher.url

    # The first golfer uses only the keyboard.
    first = visit(links[0])
    expect(first.locator(".text")).to_contain_text(HOSTILE)
    for _ in range(2):
        first.keyboard.press("Tab")
    first.keyboard.insert_text(example("sums"))
    first.keyboard.press("Tab")
    first.keyboard.press("Enter")
    expect(first.locator(".entry .status")).to_have_text("wrong")
    expect(first.locator(".board mark").first).to_be_visible()
    picture(first, "wrong")
    first.keyboard.press("Shift+Tab")
    first.keyboard.press("Control+a")
    first.keyboard.insert_text(example("golfed").splitlines()[1])
    expect(first.locator(".count")).to_have_text("119 characters")
    first.keyboard.press("Control+Enter")
    expect(first.locator(".place")).to_have_text("Your best is 119. Your rank is 1.")

    # The second is on a phone.
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    second = visit(links[1], color_scheme="dark", **phone)
    second.fill("textarea", example("par"))
    second.tap("button:text('Submit')")
    expect(first.locator(".place")).to_contain_text("Your rank is 2.")
    expect(first.locator("#standings tbody tr")).to_contain_text([HOSTILE, "Example A"])
    expect(first.locator(".records circle")).to_have_count(2)
    expect(second.locator(".medal")).to_have_count(2)
    assert "i=486" not in first.content()
    assert second.evaluate("document.documentElement.scrollWidth") <= 360
    picture(first, "overtaken")
    picture(second, "phone")

    teacher.click("text=Reveal the code")
    expect(teacher.locator("#said")).to_contain_text("cannot be on show")
    soon = datetime.now() + timedelta(seconds=3)
    teacher.fill("#deadline input", soon.strftime("%Y-%m-%dT%H:%M:%S").removesuffix(":00"))
    teacher.click("#deadline button")
    expect(first.locator("#state")).to_have_text("The deadline has passed.")
    expect(first.locator("button")).to_be_disabled()
    teacher.click("text=Reveal the code")
    first.locator("#standings summary").first.click()
    expect(first.locator("#standings pre").first).to_contain_text("i=486")
    picture(teacher, "teacher")
