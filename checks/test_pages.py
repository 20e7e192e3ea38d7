"""The reports in headless Chromium."""

import shutil

import pytest
from conftest import ROOT, example, run
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def reports(ninehole, tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    shutil.copytree(ROOT / "submissions", course / "submissions")
    (course / f"submissions/{HOSTILE}.py").write_text(f"def sudoku(b): raise OSError({HOSTILE!r})")
    for number in range(1986):
        source = example("sums" if number % 2 else "golfed")
        (course / f"submissions/student{number}.py").write_text(source)
    run(ninehole, "grade", "--rubric", ROOT / "rubric.yaml", cwd=course)
    return course / "reports"


@pytest.fixture
def page(browser, reports):
    """The index of a class of 2,000. Any error, dialog or request for a second file fails."""
    page, trouble = browser.new_page(), []
    for event in ("pageerror", "dialog"):
        page.on(event, lambda what: trouble.append(what))
    page.on("request", lambda r: r.is_navigation_request() or trouble.append(r.url))
    page.goto((reports / "index.html").as_uri())
    yield page
    assert trouble == []


def test_who_needs_a_look_comes_first(page):
    expect(page.locator("h2").first).to_have_text("Needs a look")
    expect(page.locator("#look tr")).to_contain_text(["example-no-range"])


def test_the_table_sorts_by_number_and_searches(page):
    for first in (HOSTILE, "example-long"):
        page.click("#class th:has-text('Length') button")
        expect(page.locator("#class tbody tr").first).to_contain_text(first)
    page.fill("#search", "TIMEOUT")
    expect(page.locator("#shown")).to_have_text("1 of 2000 rows")
    expect(page.locator("#class tbody tr:not([hidden])")).to_contain_text(["example-loops"])


def test_a_name_opens_the_code_and_board_and_leads_to_feedback(page):
    page.click("#class a:has-text('example-pooled')")
    opened = page.locator(".student[open]")
    expect(opened.locator(".board td")).to_have_count(81)
    expect(opened.locator(".board mark").first).to_be_visible()
    expect(opened.locator(".counted")).to_contain_text("def sudoku")
    expect(opened.locator(".counted")).not_to_contain_text("Example answer")
    opened.locator("a").click()
    expect(page.locator("header")).to_contain_text("0 of 5")


def test_lengths_mistakes_and_likenesses_are_drawn(page):
    expect(page.locator(".threshold")).to_have_count(3)
    expect(page.locator("#mistakes h3").first).to_have_text(
        "It checks sums, not digits. 994 students, alike on every case"
    )
    expect(page.locator("#alike h3")).to_contain_text(["994 students", "994 students"])


def test_it_fits_a_phone_and_prints_every_row(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.click("#look a")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    before = "e => getComputedStyle(e, '::before').content"
    assert "length" in page.locator("#class td.number").first.evaluate(before)
    page.fill("#search", "timeout")
    page.emulate_media(media="print")
    expect(page.locator("#filter")).to_be_visible()
    expect(page.locator("#filter")).to_contain_text("1 of 2000 rows that match “timeout”")
    expect(page.locator("#search")).to_be_hidden()
    assert page.locator("#class .scroll").evaluate("e => e.scrollHeight <= e.clientHeight + 1")
