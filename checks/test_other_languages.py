"""Boards for other languages, compiled and run against a right checker and a wrong one."""

import csv
import json
import math
import os
from pathlib import Path

import pytest
from conftest import ROOT, example, run

SOURCES = ROOT / "checks/languages"
JARS = Path("/usr/share/java")
CONSOLE = JARS / "junit-platform-console-standalone.jar"
LIBRARIES = ["junit-jupiter-api", "junit-platform-commons", "apiguardian-api", "opentest4j"]
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
KINDS = [(9, "classic"), (16, "classic"), (6, "killer")]


def export(ninehole, course, size, variant, *options):
    question = f"{{id: q, problem: checker, size: {size}, variant: {variant}, points: 1}}"
    (course / "rubric.yaml").write_text(f"seed: 3\nquestions: [{question}]\n")
    return run(ninehole, "cases", *options, cwd=course)


def compile_c(compiler, source, course, size, variant, wrong):
    defines = [f"-DN={size}", f"-DBOX_HEIGHT={math.isqrt(size)}", f"-DWRONG={wrong}"]
    defines += [f"-D{variant.upper()}"]
    run(*compiler, *STRICT, *defines, "-I", course, SOURCES / source, "-o", course / "program")
    return course / "program"


@pytest.mark.parametrize(("size", "variant"), KINDS)
def test_scanf_reads_the_text(ninehole, course, size, variant):
    text = export(ninehole, course, size, variant, "--format", "text")
    count = len(json.loads(run(ninehole, "cases", cwd=course))["cases"])
    for wrong in (0, 1):
        program = compile_c(["gcc", "-std=c99"], "with_scanf.c", course, size, variant, wrong)
        assert run(program, input=text, code=wrong) == f"{count}\n"


def test_scanner_reads_the_text(ninehole, course):
    text = export(ninehole, course, 9, "classic", "--format", "text")
    run("javac", "-d", course, SOURCES / "Sudoku.java")
    for wrong, code in [("false", 0), ("true", 1)]:
        said = run("java", f"-Dwrong={wrong}", "-cp", course, "Sudoku", input=text, code=code)
        assert int(said) == text.count("\n") - 1


@pytest.mark.parametrize(("size", "variant"), KINDS)
@pytest.mark.parametrize("compiler", [["gcc", "-std=c99"], ["g++", "-std=c++11", "-xc++"]])
def test_the_header_tells_right_from_wrong(ninehole, course, size, variant, compiler):
    export(ninehole, course, size, variant, "--out", "cases.h")
    for wrong in (0, 1):
        said = run(compile_c(compiler, "with_header.c", course, size, variant, wrong), code=wrong)
        assert said.count("loses, but the checker says otherwise") == wrong


@pytest.mark.parametrize(("size", "variant"), KINDS)
def test_junit_tells_right_from_wrong(ninehole, course, size, variant):
    export(ninehole, course, size, variant, "--out", "BoardsTest.java")
    libraries = os.pathsep.join(str(JARS / f"{name}.jar") for name in LIBRARIES)
    sources = [course / "BoardsTest.java", SOURCES / "Sudoku.java"]
    run("javac", "-Werror", "-Xlint:all,-path", "-cp", libraries, "-d", course, *sources)
    for wrong, code, outcome in [("false", 0, "successful"), ("true", 1, "failed")]:
        options = ["--class-path", course, "--scan-class-path"]
        report = run("java", f"-Dwrong={wrong}", "-jar", CONSOLE, *options, code=code)
        assert f"1 tests {outcome}" in report


def test_the_csv_tells_right_from_wrong(ninehole, course):
    export(ninehole, course, 9, "classic", "--out", "boards.csv")
    with (course / "boards.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    for name, is_right in [("par", True), ("pooled", False)]:
        answer = {}
        exec(example(name), answer)
        boards = (
            [[int(it[f"r{r}c{c}"]) for c in range(1, 10)] for r in range(1, 10)] for it in rows
        )
        said = [str(int(answer["sudoku"](board))) for board in boards]
        assert (said == [row["winning"] for row in rows]) == is_right
