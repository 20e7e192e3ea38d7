"""Test the suite against mechanical mutants of correct checkers.

    python3 tools/mutate.py [--seconds 2] [--jobs N] [--survivors]

`ninehole grade` judges each mutant, and `ninehole hunt` searches each survivor. Exits 1 if
hunt shows a survivor wrong, which is a hole in the suite, and 2 if the run itself fails.
"""

from __future__ import annotations

import argparse
import ast
import copy
import json
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parent.parent
RIGHT = "src/problems/sudoku/checker/catalogue/right"
HELPERS = ROOT / "src/problems/sudoku/helpers/known_classic.py"
# Each file's checkers are chosen to be quick and built in different ways.
CHECKERS = {
    f"{RIGHT}/plain.py": "one_pass_with_sets compares_all_pairs",
    f"{RIGHT}/surprising.py": "four_boxes_suffice counts_243_tags positive_distinct_45 "
    "eight_digits_and_total only_top_row_strict",
    **{f"submissions/example-{name}.py": "sudoku" for name in ("golfed", "long", "powers", "tidy")},
}
RUBRIC = """\
format: 1
title: Mutants
seed: {seed}
questions: [{{id: q, problem: checker, points: 1, prove: false, limits: {{cpu_seconds: 1}}}}]
"""
# Within a group, each member is replaced by each other one.
OPERATORS = "Add Sub, Add Mult, FloorDiv Mod, Pow Mult, Eq NotEq Lt LtE Gt GtE, In NotIn, And Or"
NAMES = [["all", "any"], ["min", "max"], ["set", "list", "sorted"]]
# These lists may lose an item: statements, `and` and `or` clauses, filters, displays.
DROPPABLE = ("body", "values", "ifs", "elts")


def stop(message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)


def extract(path: Path, entry: str) -> ast.Module:
    """Return the entry, called `sudoku`, and what it uses, without annotations or docstrings."""
    source, helpers = (file.read_text(encoding="utf-8") for file in (path, HELPERS))
    body = ast.parse(source.replace(f"from {HELPERS.stem} import *", helpers)).body
    defined: dict[str, ast.stmt] = {}
    for node in body:
        if isinstance(node, ast.FunctionDef):
            node.returns, node.body = None, node.body[bool(ast.get_docstring(node)) :]
            for argument in node.args.args:
                argument.annotation = None
            defined[node.name] = node
            node.name = "sudoku" if node.name == entry else node.name
        elif isinstance(node, ast.Assign):
            defined[ast.unparse(node.targets[0])] = node
        elif isinstance(node, ast.ImportFrom):
            defined.update({alias.name: node for alias in node.names})
    if entry not in defined:
        stop(f"{path} has no `{entry}`; update CHECKERS")
    used = [defined[entry]]
    for node in used:
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        used.extend({defined[name] for name in names & defined.keys()} - set(used))
    return ast.Module([node for node in body if node in used], [])


def variants(node: object, variables: list[str]) -> Iterator[object]:
    """Yield what one small change could put in the place of this node."""
    for kinds in map(str.split, OPERATORS.split(",")):
        yield from (getattr(ast, kind)() for kind in kinds if type(node).__name__ in kinds)
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        old = node.value
        yield from map(ast.Constant, [not old] if isinstance(old, bool) else [old - 1, old + 1])
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        for names in [*NAMES, variables]:
            yield from (ast.Name(name, ast.Load()) for name in names if node.id in names)
    elif isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Compare):
        yield ast.Constant(True)
        if len(node.ops) > 1:
            yield ast.Compare(node.left, node.ops[:-1], node.comparators[:-1])
            yield ast.Compare(node.comparators[0], node.ops[1:], node.comparators[1:])
    elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        yield ast.Subscript(ast.Subscript(node.value.value, node.slice), node.value.slice)
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "range":
        end = node.args[-1]
        yield ast.Call(node.func, [end] if node.args[1:] else [ast.Constant(1), end], [])


def changed(node: object, variables: list[str]) -> Iterator[object]:
    """Yield copies of a node or a list of nodes, each with one change somewhere inside."""
    if isinstance(node, list):
        for at, item in enumerate(node):
            yield node[:at] + node[at + 1 :]
            yield from ([*node[:at], new, *node[at + 1 :]] for new in changed(item, variables))
    elif isinstance(node, ast.AST):
        if isinstance(node, (ast.FunctionDef, ast.Lambda)):
            # Loop variables are the ones that get mixed up.
            loops = [n for n in ast.walk(node) if isinstance(n, (ast.For, ast.comprehension))]
            targets = [n for loop in loops for n in ast.walk(loop.target)]
            variables = sorted({n.id for n in targets if isinstance(n, ast.Name)})
        yield from variants(node, variables)
        for field, value in ast.iter_fields(node):
            for new in changed(value, variables) if field != "annotation" else ():
                if isinstance(new, list) and len(new) < len(value) and field not in DROPPABLE:
                    continue
                twin = copy.copy(node)
                setattr(twin, field, new)
                yield twin


def mutants(tree: ast.Module) -> Iterator[str]:
    """Yield the source of each mutant that compiles. Whole definitions are never dropped."""
    for at, definition in enumerate(tree.body):
        for new in changed(definition, []):
            assert isinstance(new, ast.stmt)
            source = ast.unparse(ast.Module([*tree.body[:at], new, *tree.body[at + 1 :]], []))
            with suppress(SyntaxError):
                compile(source, "mutant", "exec")
                yield source


def run(options: argparse.Namespace, folder: Path, *words: str) -> str:
    jobs = ["--jobs", str(options.jobs)] if options.jobs else []
    command = [str(options.ninehole.resolve()), *words, *jobs]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1) or not done.stdout:
        stop(f"ninehole {words[0]} exited with {done.returncode}\n{done.stderr}")
    return done.stdout


def measure(options: argparse.Namespace, folder: Path) -> int:
    sources: dict[str, str] = {}
    parents: dict[str, str] = {}
    for file, entries in CHECKERS.items():
        for entry in entries.split():
            tree = extract(ROOT / file, entry)
            parent = Path(file).stem if entry == "sudoku" else entry
            sources[parent] = ast.unparse(tree)
            for source in mutants(tree):
                if source not in sources.values():
                    name = f"{parent}-m{len(parents)}"
                    sources[name], parents[name] = source, parent
    (folder / "rubric.yaml").write_text(RUBRIC.format(seed=options.seed))
    (folder / "submissions").mkdir()
    for name, source in sources.items():
        (folder / f"submissions/{name}.py").write_text(source + "\n", encoding="utf-8")

    run(options, folder, "grade")
    students = json.loads((folder / "reports/results.json").read_bytes())["students"]
    graded: dict[str, Any] = {student["id"]: student["answers"][0] for student in students}
    for name in sources.keys() - parents.keys():
        if graded[name]["status"] != "correct":
            stop(f"{name} fails before any change: it {graded[name]['reason']}")
    survivors = [name for name in parents if graded[name]["status"] == "correct"]
    kills = Counter(graded[name]["status"] for name in parents if name not in survivors)
    print(f"Mutants: {len(parents)}, of {len(sources) - len(parents)} checkers")
    print(f"Killed by the suite: {sum(kills.values())} {dict(kills.most_common())}")
    print(f"Survivors: {len(survivors)}", flush=True)

    wrong, depths = 0, []
    for name in survivors:
        words = ["hunt", f"submissions/{name}.py", "--json", "--seconds", str(options.seconds)]
        found = json.loads(run(options, folder, *words))
        if found["status"] != "correct":
            wrong += 1
            print(f"\nWRONG {name}: {found['reason']}\n{sources[name]}")
            print(json.dumps(found["counterexample"]), end="\n\n", flush=True)
            continue
        depths.append(sum(n for kind, n in found["tried"].items() if kind != "the suite"))
        if options.survivors:
            before = sources[parents[name]].splitlines()
            lines = [line.strip() for line in sources[name].splitlines() if line not in before]
            print(f"  {name}: {'; '.join(lines) or 'a line dropped or repeated'}", flush=True)
    print(f"Survivors that hunt shows wrong: {wrong}")
    if depths:
        print(f"Boards beyond the suite for each of the others: {min(depths)} to {max(depths)}")
    if 0 in depths:
        print(f"warning: no time to search {depths.count(0)}; raise --seconds", file=sys.stderr)
    return int(wrong > 0)


def main() -> int:
    parser = argparse.ArgumentParser(description="Test the suite against mutants.")
    parser.add_argument("--ninehole", type=Path, default=ROOT / "target/release/ninehole")
    parser.add_argument("--seconds", type=float, default=2, help="of hunt for each survivor")
    parser.add_argument("--seed", type=int, default=2018, help="of the suite")
    parser.add_argument("--jobs", type=int, help="passed on to ninehole")
    parser.add_argument("--survivors", action="store_true", help="show each survivor's change")
    options = parser.parse_args()
    if not options.ninehole.is_file():
        stop(f"{options.ninehole} is missing; run `cargo build --release` or pass --ninehole")
    warnings.simplefilter("ignore", SyntaxWarning)
    with tempfile.TemporaryDirectory() as folder:
        return measure(options, Path(folder))


if __name__ == "__main__":
    sys.exit(main())
