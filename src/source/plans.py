"""Plans which statements of a student's file to run and count."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from typing import Any

import absence
import doubts
from cells import Line, is_code
from needs import Needs
from shapes import shape
from statements import Broken, Program, parse

# A string names a package where it is given to `__import__`, or holds code for `exec`.
PACKAGE_IN_STRING = re.compile(r"(?:import\s+|from\s+|^)(\w{1,60})")


def find(
    program: Program,
    cells: list[dict[str, Any]],
    function: str,
    whole: bool,
    modules: dict[str, str],
) -> dict[str, Any]:
    """Return a `Found`, as `replies.rs` describes it, and add to the program's notes."""
    needs, notes = Needs(program.statements, function, modules), program.notes
    definitions = needs.definitions()
    last = definitions[-1] if definitions else -1
    attempts = [b for b in program.broken if b.position > last and defines(b, function)]
    skipped = [broken for broken in program.broken if broken not in attempts[-1:]]
    if skipped:
        where = some([broken.at for broken in skipped])
        notes.append(f"skipped code that does not compile at {where}: {skipped[0].cause}")
    if program.magics:
        notes.append(f"skipped IPython commands at {some(program.magics)}")

    if attempts:
        block, earlier = attempts[-1], None
        if definitions:
            earlier = describe("earlier_definition", program, needs, needs.needed(last + 1))
        prompts = any(each.text.lstrip().startswith(">>>") for each in block.lines)
        broken = {
            "message": block.cause,
            "place": block.at.as_place(),
            "text": "\n".join(each.text for each in block.lines if is_code(each.text)),
            "seems_pasted": prompts or block.is_at_odd_character,
            "earlier": earlier,
        }
        return {"broken": broken}
    if not definitions:
        return {"missing": absence.explain(program, needs, cells)}

    needed = needs.closure([last], needs.end) | needs.needed(needs.end)
    if not needed.issuperset(definitions):
        where = program.statements[last].lines[0].place()
        notes.append(f"`{function}` is defined more than once; the last counts, at {where}")
    unbound = needs.unbound(needed)
    helpers = [b for b in program.broken if any(defines(b, name, True) for name in unbound)]
    first = ("whole", set(range(needs.end))) if whole else ("needed", needed)
    answer = {
        "plan": describe(first[0], program, needs, first[1]),
        "definition": [line(each) for each in program.statements[last].lines],
        "shape": shape([needs.nodes[index] for index in sorted(needed)]),
        "broken_helper": [helpers[-1].at.as_place(), helpers[-1].cause] if helpers else None,
        "command": program.magics[0].as_place() if program.magics else None,
        "doubts": doubts.about_answer(program, needs, needed),
        "flags": [] if whole else doubts.about_loops(needs, needed),
    }
    return {"answer": answer}


def further(program: Program, function: str, modules: dict[str, str]) -> list[dict[str, Any]]:
    """Return the plans to try once the first has failed, the narrowest first."""
    needs = Needs(program.statements, function, modules)
    definitions, everything = needs.definitions(), set(range(needs.end))
    last = definitions[-1]
    needed = needs.closure([last], needs.end) | needs.needed(needs.end)
    related = needs.related(needed)
    options = [("needed", needed), ("related", related)]
    options.append(("everything", needs.widened(related, everything)))
    # An earlier definition must not stand in for a last one that raises.
    with_tests = everything - needs.replaced(needed)
    if any("__name__" in names.now.reads for names in needs.names):
        options.append(("imported", with_tests))
    options.append(("script", with_tests))
    earlier_names = needs.closure([last], last + 1)
    if earlier_names != needed:
        options.append(("earlier_names", earlier_names))
    replaced = [index for index in definitions if index not in needed]
    if replaced:
        options.append(("earlier_definition", needs.needed(replaced[-1] + 1)))
    return [describe(kind, program, needs, chosen) for kind, chosen in options]


def defines(broken: Broken, name: str, or_assigns: bool = False) -> bool:
    code = [each.text for each in broken.lines if not each.text.lstrip().startswith("#")]
    assigned = code[0].partition("=")[0].strip() == name if or_assigns and code else False
    return assigned or any(map(absence.defining(name).match, code))


def describe(kind: str, program: Program, needs: Needs, chosen: set[int]) -> dict[str, Any]:
    statements = [program.statements[index] for index in sorted(chosen)]
    unseen = set()
    for index in chosen:
        names = needs.names[index]
        unseen |= names.later.indirect | needs.effects[index].indirect
        # What a course's own module gives can be seen.
        unseen.update("import *" for module in names.stars if module not in needs.modules)
    lines = [each for statement in statements for each in statement.lines]
    written = {name: "\n".join(e.text for e in cell) for name, cell in program.written.items()}
    imported = imports([statement.node for statement in statements], {**written, **needs.modules})
    own = sorted(written.keys() & imported - needs.modules.keys())
    # Statements that share a line count it once.
    in_modules = [each for name in own for each in program.written[name] if is_code(each.text)]
    counted = {id(each): each for each in lines + in_modules}.values()
    return {
        "kind": kind,
        "counted": [line(each) for each in sorted(counted, key=lambda e: (e.cell or 0, e.number))],
        "source": "".join(text + "\n" for statement in statements for text in statement.source),
        "places": [each.as_place() for each in lines],
        "unseen": sorted(unseen),
        "packages": sorted(imported),
        "modules": {name: "\n".join(code_of(program.written[name])) for name in own},
    }


def code_of(lines: list[Line]) -> list[str]:
    """Drop the lines that are not counted, so that nothing can be read from them."""
    return [each.text if is_code(each.text) else "" for each in lines]


def imports(statements: list[ast.stmt], modules: dict[str, str]) -> set[str]:
    """Find the packages that some statements may import, directly or through `modules`."""
    found = set(packages(statements))
    unread = dict(modules)
    while reached := found & unread.keys():
        tree = parse([unread.pop(min(reached))])
        found.update([] if isinstance(tree, SyntaxError) else packages(tree.body))
    return found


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


def line(at: Line) -> dict[str, object]:
    return {"place": at.as_place(), "text": at.text}
