"""Finds reasons why an answer might fail here and yet work for its student."""

from __future__ import annotations

import ast
import difflib
import importlib.util
import re
import sys

from needs import Needs
from statements import Broken, Program

# The guards refuse what these are for, or leave them nothing to read.
GUARDED_CALLS = {"get_ipython", "input", "open"}
# A program's case or a test supplies what these read.
SUPPLIED = {"input", "open", "stdin"}
GUARDED_ATTRIBUTES = set(
    "environ genfromtxt getenv listdir loadtxt read_csv read_excel save savefig savetxt stdin "
    "system to_csv to_excel".split()
)
GUARDED_PACKAGES = set(
    "asyncio concurrent glob multiprocessing pathlib requests shelve shutil socket sqlite3 "
    "subprocess tempfile threading tkinter turtle urllib".split()
)
# These libraries have been seen to work under the guards. Another may hide a refusal, as z3 does.
TRIED_LIBRARIES = set("matplotlib numpy otter pandas pylab pytest seaborn".split())
CHECKING_BUILTINS = set("abs all any isinstance len list round set sorted str sum type".split())
PYTHON_2_NAMES = set("basestring cmp long raw_input reduce unichr unicode xrange".split())
PYTHON_2_METHODS = {"has_key", "iteritems", "iterkeys", "itervalues"}
PYTHON_2_SYNTAX = re.compile(r"(^|:)\s*print +[\w'\"]|<>|^\s*except +\w+ *, *\w+ *:")


def about_file(program: Program) -> list[object]:
    """Return `Flag`s, as `model/verdict.rs` has them, that hold for any answer in the file."""
    lines = (broken.at.text for broken in program.broken)
    return ["LooksLikePython2"] if any(map(PYTHON_2_SYNTAX.search, lines)) else []


def about_answer(
    program: Program, needs: Needs, needed: set[int], is_supplied: bool
) -> list[object]:
    """Return the `Flag`s for an answer that is made of the `needed` statements."""
    nodes = [part for at in needed for part in ast.walk(needs.nodes[at])]
    outside = needs.unbound(needed)
    modules = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    packages = {module.partition(".")[0] for module in modules if module}
    methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    guarded = outside & GUARDED_CALLS | packages & GUARDED_PACKAGES | methods & GUARDED_ATTRIBUTES
    guarded -= SUPPLIED if is_supplied else set()
    flags: list[object] = [{"UsesGuarded": min(guarded)}] if guarded else []
    others = sorted(packages.difference(needs.modules, program.written))
    untried = (name for name in others if name not in TRIED_LIBRARIES)
    flags += [{"UsesLibrary": name} for name in untried if is_installed_library(name)]
    # An import that fails raises an exception by itself, unless the answer catches that.
    if any(isinstance(node, ast.Try) for node in nodes):
        flags += [{"MissingPackage": [name, None]} for name in others if is_lacking(name)][:1]
    has_stars = any(needs.names[at].stars for at in needed)
    if outside & PYTHON_2_NAMES and not has_stars or methods & PYTHON_2_METHODS:
        flags.append("LooksLikePython2")
    strays = [broken for broken in program.broken if not is_own_function(broken)]
    return flags + [{"LeftOutBrokenCode": broken.at.as_place()} for broken in strays[:1]]


def about_other_names(needs: Needs, lacking: set[str]) -> list[object]:
    """Return a `Flag` if a name that the teacher's code uses seems to be misspelt in the file."""
    spare = {name.lower(): name for name in needs.binders.keys() - needs.asked}
    close = (difflib.get_close_matches(name.lower(), spare, 1, 0.75) for name in sorted(lacking))
    near = [spare[found[0]] for found in close if found]
    return [{"MayHaveOtherName": name} for name in near[:1]]


def about_builtins(needs: Needs, needed: set[int]) -> list[object]:
    """Return a `Flag` if the answer has its own function in place of one that tests check with."""
    bound = {name for at in needed for name in needs.names[at].now.binds}
    shadowed = sorted(bound & needs.asked & CHECKING_BUILTINS)
    return [{"ShadowsBuiltin": name} for name in shadowed[:1]]


def is_own_function(broken: Broken) -> bool:
    """Tell whether a block is a function by itself, and so no lost part of another."""
    code = (line.text for line in broken.lines if line.text.strip()[:1] not in ("", "#", "@"))
    return next(code, "").startswith(("def ", "class "))


def is_lacking(package: str) -> bool:
    return package not in sys.modules and importlib.util.find_spec(package) is None


def is_installed_library(package: str) -> bool:
    """Tell whether a package is one that was added to Python, and not a part of it."""
    spec = None if package in sys.modules else importlib.util.find_spec(package)
    return bool(spec and "-packages" in f"{spec.origin} {spec.submodule_search_locations}")


def about_loops(needs: Needs, needed: set[int]) -> list[object]:
    """Return a `Flag` if a loop that was left out reuses a name that the answer reads."""
    read = {name for at in needed for name in needs.names[at].later.reads}
    for name in sorted(read):
        binders = needs.binders.get(name, [])
        is_overruled = binders and binders[-1] not in needed and needed.intersection(binders)
        if is_overruled and isinstance(needs.nodes[binders[-1]], ast.For):
            return [{"LoopReusesName": name}]
    return []
