"""Generated puzzles and worksheets, as other programs see them."""

import pytest
from conftest import run


@pytest.mark.parametrize(
    "options",
    ["--minimal", "--holes 58", "--holes 52 --symmetry rotate90", "--difficulty hard"],
)
def test_qqwing_finds_the_same_single_solution(ninehole, options):
    puzzles = run(ninehole, "generate", "--seed=1", "--count=50", "--format=line", *options.split())
    theirs = run("qqwing", "--solve", "--count-solutions", "--one-line", input=puzzles)
    assert theirs.count("The solution to the puzzle is unique.") == 50
    ours = run(ninehole, "solve", "-", "--format=line", input=puzzles)
    assert [word for word in theirs.split() if len(word) == 81] == ours.split()


@pytest.mark.parametrize("style", ["--readable", "--compact", "--csv"])
def test_what_qqwing_prints_is_read(ninehole, style):
    printed = run("qqwing", "--generate", "3", style)
    assert len(run(ninehole, "solve", "-", "--format=line", input=printed).split()) == 3


def test_a_worksheet_and_its_key_open_in_a_pdf_reader(ninehole, tmp_path):
    options = ["--seed=1", "--count=7", "--holes=41", "--title=Zoë (week 3)"]
    run(ninehole, "generate", *options, "--out=sheet.pdf", "--key=key.pdf", cwd=tmp_path)
    for name, digits in (("sheet.pdf", 40), ("key.pdf", 81)):
        pages = run("pdftotext", "-raw", tmp_path / name, "-").split("\f")[:-1]
        assert [page.startswith("Zoë (week 3)") for page in pages] == [True, True]
        # Besides the cells, each page has the title's 3 and each board has its number.
        assert sum(map(str.isdigit, "".join(pages))) == 7 * digits + 2 + 7
