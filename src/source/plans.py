"""Plans which statements of a student's file to run and count."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import Any

import absence
import doubts
import rules
from asked import STAND_IN, Asked, stand_in
from cells import Line, is_code
from imports import helpers_of, imports
from needs import Needs
from shapes import shape
from statements import Broken, Program, Statement


def needs_of(program: Program, asked: Asked) -> Needs:
    names = asked.names(program) if asked.users else set()
    if not asked.function or asked.users:
        program.statements.append(stand_in(names))
    function = STAND_IN if not asked.function or asked.users else asked.function
    return Needs(program.statements, function, {**asked.helpers, **asked.modules}, names)


def find(program: Program, cells: list[dict[str, Any]], asked: Asked) -> dict[str, Any]:
    """Return a `Found`, as `replies.rs` describes it, and add to the program's notes."""
    needs, notes = needs_of(program, asked), program.notes
    function, definitions = needs.function, needs.definitions()
    last = definitions[-1] if definitions else -1
    attempts = [b for b in program.broken if b.position > last and defines(b, function)]
    if asked.is_program():
        attempts, definitions = program.broken[:1], [] if program.broken else definitions
    elif asked.users and not asked.module and not needs.binders.keys() & needs.asked:
        # The file has nothing that the adapter uses.
        attempts = [b for b in program.broken if any(defines(b, name) for name in needs.asked)]
        definitions = definitions if any("exec" in it.indirect for it in needs.effects) else []
    skipped = [broken for broken in program.broken if broken not in attempts[-1:]]
    if skipped:
        where = some([broken.at for broken in skipped])
        notes.append(f"skipped code that does not compile at {where}: {skipped[0].cause}")
    if program.magics:
        notes.append(f"skipped IPython commands at {some(program.magics)}")

    if attempts:
        block, earlier = attempts[-1], None
        if definitions:
            earlier = describe("earlier_definition", program, needs, needs.needed(last + 1), asked)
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
        name = next(iter(asked.sure_names()), asked.function)
        return {"missing": absence.explain(program, needs, cells, name)}

    needed = needs.closure([last], needs.end) | needs.needed(needs.end)
    if asked.is_program() or asked.module and not needs.asked:
        needed = set(range(needs.end))
    if not needed.issuperset(definitions):
        where = program.statements[last].lines[0].place()
        notes.append(f"`{function}` is defined more than once; the last counts, at {where}")
    unbound = needs.unbound(needed)
    helpers = [b for b in program.broken if any(defines(b, name, True) for name in unbound)]
    # Tests that take no name from the file can only be about what it does when it is run.
    whole = asked.is_whole or asked.is_program() or bool(asked.module and not needs.asked)
    first = ("whole", set(range(needs.end))) if whole else ("needed", needed)
    own = [program.statements[at] for at in sorted(needed) if program.statements[at].lines]
    breach, flags = rules.check(asked, own, {function, *needs.asked}, helpers_of(own, asked))
    defining = [
        at for at in sorted(needed) if at == last or needs.names[at].now.binds & needs.asked
    ]
    sure = set(asked.sure_names() if asked.users else [])
    is_absent = sure and not needs.binders.keys() & needs.asked and not helpers
    # Only for tests is there no exception to show that a name was lacking.
    may_lack_name = not asked.module or not unbound.issubset(dir(builtins))
    answer = {
        "absence": absence.explain(program, needs, cells, min(sure)) if is_absent else None,
        "plan": describe(first[0], program, needs, first[1], asked),
        "definition": [line(each) for at in defining for each in program.statements[at].lines],
        "shape": shape([statement.node for statement in own]),
        "breach": breach,
        "broken_helper": [helpers[-1].at.as_place(), helpers[-1].cause] if helpers else None,
        "command": program.magics[0].as_place() if program.magics and may_lack_name else None,
        "doubts": doubts.about_answer(program, needs, needed, is_supplied=not asked.function)
        + doubts.about_other_names(needs, unbound & sure),
        "flags": flags
        + ([] if whole else doubts.about_loops(needs, needed))
        + (doubts.about_builtins(needs, needed) if asked.module else []),
    }
    return {"answer": answer}


def further(program: Program, asked: Asked) -> list[dict[str, Any]]:
    """Return the plans to try once the first has failed, the narrowest first."""
    if asked.is_program():
        return []
    needs = needs_of(program, asked)
    definitions, everything = needs.definitions(), set(range(needs.end))
    last = definitions[-1]
    needed = needs.closure([last], needs.end) | needs.needed(needs.end)
    related = needs.related(needed)
    options = [("needed", needed), ("related", related)]
    if asked.module:
        options.insert(1, ("needed", without_demos(needs, needed)))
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
    return [describe(kind, program, needs, chosen, asked) for kind, chosen in options]


def without_demos(needs: Needs, needed: set[int]) -> set[int]:
    """Leave out the calls of what is asked for whose results nothing else uses.

    They were thought needed because they change something, such as a count of objects.
    """
    kept = set(needed)
    for index in sorted(needed, reverse=True):
        others = (needs.names[at] for at in kept - {index})
        read = {name for names in others for name in names.now.reads | names.later.reads}
        is_try = needs.asked & needs.effects[index].calls.keys() or needs.is_demo(index)
        if is_try and not needs.names[index].now.binds & read:
            kept.remove(index)
    return kept


def defines(broken: Broken, name: str, or_assigns: bool = False) -> bool:
    code = [each.text for each in broken.lines if not each.text.lstrip().startswith("#")]
    assigned = code[0].partition("=")[0].strip() == name if or_assigns and code else False
    return assigned or any(map(absence.defining(name).match, code))


def source_of(statements: list[Statement]) -> str:
    return "".join(text + "\n" for statement in statements for text in statement.source)


def describe(
    kind: str, program: Program, needs: Needs, chosen: set[int], asked: Asked
) -> dict[str, Any]:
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
    own = sorted(written.keys() & imported - asked.modules.keys())
    helpers = {name: it for name, it in helpers_of(statements, asked).items() if name not in own}
    # Statements that share a line count it once.
    in_modules = [each for name in own for each in program.written[name] if is_code(each.text)]
    counted = {id(each): each for each in lines + in_modules}.values()
    return {
        "kind": kind,
        "counted": [line(each) for each in sorted(counted, key=lambda e: (e.cell or 0, e.number))],
        "source": source_of(statements),
        "places": [each.as_place() for each in lines],
        "unseen": sorted(unseen),
        "packages": sorted(imported),
        "modules": {name: "\n".join(code_of(program.written[name])) for name in own},
        "helpers": {name: describe_helper(helper) for name, helper in helpers.items()},
    }


def describe_helper(helper: Program) -> dict[str, Any]:
    counted = {id(each): each for statement in helper.statements for each in statement.lines}
    return {"source": source_of(helper.statements), "counted": [*map(line, counted.values())]}


def code_of(lines: list[Line]) -> list[str]:
    """Drop the lines that are not counted, so that nothing can be read from them."""
    return [each.text if is_code(each.text) else "" for each in lines]


def some(lines: Sequence[Line]) -> str:
    more = len(lines) - 3
    return "; ".join(each.place() for each in lines[:3]) + (f" and {more} more" if more > 0 else "")


def line(at: Line) -> dict[str, object]:
    return {"place": at.as_place(), "text": at.text}
