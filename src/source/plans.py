"""Plans which statements of a student's file to run and count."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from typing import Any

import absence
from cells import Line
from needs import Needs
from shapes import shape
from statements import Broken, Program

# A string names a package where it is given to `__import__`, or holds code for `exec`.
PACKAGE_IN_STRING = re.compile(r"(?:import\s+|from\s+|^)(\w{1,60})")


def find(
    program: Program,
    cells: list[dict[str, Any]],
    function: str,
    whole: bool,
    modules: dict[str, str],
    notes: list[str],
) -> dict[str, Any]:
    """Return a `Found`, as `replies.rs` describes it, and add to the notes."""
    needs = Needs(program.statements, function, modules)
    definitions = needs.definitions()
    last = definitions[-1] if definitions else -1
    attempts = [b for b in program.broken if b.position > last and defines(b, function)]
    skipped = [broken for broken in program.broken if broken not in attempts[-1:]]
    if skipped:
        where = some([broken.at for broken in skipped])
        notes.append(f"skipped code that does not compile at {where}: {skipped[0].cause}")
    if program.magics:
        notes.append(f"skipped IPython commands at {some(program.magics)}")

    def plan(kind: str, chosen: set[int]) -> dict[str, Any]:
        return describe(kind, program, needs, sorted(chosen))

    if attempts:
        earlier = plan("earlier_definition", needs.needed(last + 1)) if definitions else None
        block = attempts[-1]
        prompts = any(each.text.lstrip().startswith(">>>") for each in block.lines)
        broken = {"message": block.cause, "place": place(block.at), "earlier": earlier}
        return {"broken": {**broken, "seems_pasted": prompts or block.is_at_odd_character}}
    if not definitions:
        return {"missing": absence.explain(program, cells, function)}

    needed = needs.closure([last], needs.end) | needs.needed(needs.end)
    options = [("needed", needed)]
    everything = set(range(needs.end))
    if needed != everything:
        related = needs.related(needed)
        options += [("related", related), ("everything", needs.widened(related, everything))]
    if last + 1 < needs.end:
        options.append(("earlier_names", needs.closure([last], last + 1)))
    replaced = [index for index in definitions if index not in needed]
    if replaced:
        where = program.statements[last].lines[0].place()
        notes.append(f"`{function}` is defined more than once; the last counts, at {where}")
        options.append(("earlier_definition", needs.needed(replaced[-1] + 1)))
    plans = [plan("whole", everything)] if whole else []
    for number, (kind, chosen) in enumerate(options):
        # The wider plans also differ in going on past a statement that raises.
        retry = kind == "related" and len(chosen) > 1
        if retry or all(chosen != other for _, other in options[:number]):
            plans.append(plan(kind, chosen))

    unbound = {
        name for at in needed for name in needs.names[at].later.reads | needs.names[at].now.reads
    }
    unbound -= needs.binders.keys()
    helpers = [b for b in program.broken if any(defines(b, name, True) for name in unbound)]
    answer = {
        "plans": plans,
        "definition": [line(each) for each in program.statements[last].lines],
        "shape": shape([needs.nodes[index] for index in sorted(needed)]),
        "broken_helper": [place(helpers[-1].at), helpers[-1].cause] if helpers else None,
    }
    return {"answer": answer}


def defines(broken: Broken, name: str, or_assigns: bool = False) -> bool:
    code = [each.text for each in broken.lines if not each.text.lstrip().startswith("#")]
    assigned = code[0].partition("=")[0].strip() == name if or_assigns and code else False
    return assigned or any(map(absence.defining(name).match, code))


def describe(kind: str, program: Program, needs: Needs, chosen: list[int]) -> dict[str, Any]:
    statements = [program.statements[index] for index in chosen]
    unseen = set()
    for index in chosen:
        names = needs.names[index]
        unseen |= names.later.indirect | needs.effects[index].indirect
        # What a course's own module gives can be seen.
        unseen.update("import *" for module in names.stars if module not in needs.modules)
    # Statements that share a line count it once.
    counted = {id(each): each for statement in statements for each in statement.lines}
    return {
        "kind": kind,
        "counted": [line(each) for each in counted.values()],
        "source": "".join(text + "\n" for statement in statements for text in statement.source),
        "places": [place(each) for statement in statements for each in statement.lines],
        "unseen": sorted(unseen),
        "packages": packages([statement.node for statement in statements]),
    }


def packages(statements: list[ast.stmt]) -> list[str]:
    """List the top-level packages that some statements may import."""
    found: set[str] = set()
    for node in (part for statement in statements for part in ast.walk(statement)):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            found.add(node.module or "")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.update(PACKAGE_IN_STRING.findall(node.value))
    return sorted({name.partition(".")[0] for name in found})


def some(lines: Sequence[Line]) -> str:
    more = len(lines) - 3
    return "; ".join(each.place() for each in lines[:3]) + (f" and {more} more" if more > 0 else "")


def place(at: Line) -> dict[str, int | None]:
    return {"cell": at.cell, "line": at.number}


def line(at: Line) -> dict[str, object]:
    return {"place": place(at), "text": at.text}
