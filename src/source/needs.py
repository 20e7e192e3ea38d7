"""Finds which top-level statements a function needs."""

from __future__ import annotations

import ast
import builtins
import importlib
from collections.abc import Iterable, Iterator

from names import WORD, Effects, Names, called_name
from statements import Statement

# These modules are harmless to import here, to see what `import *` takes from them.
SAFE_MODULES = set(
    "bisect cmath collections copy dataclasses decimal enum fractions functools heapq itertools "
    "json math operator os pprint random re statistics string sys time typing".split()
)
# An `import *` from these packages replaces built-in functions.
SHADOWING = {"numpy", "pylab", "scipy", "sympy"}
SHADOWED = {"abs", "all", "any", "bool", "divmod", "max", "min", "pow", "round", "sum"}
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
BINDING = (*DEFINITIONS, ast.Assign, ast.AnnAssign, ast.ImportFrom)
DATA_MAKERS = set("array copy deepcopy input int len list open str sum zeros".split())
DATA = (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.Constant, ast.ListComp, ast.JoinedStr)


class Needs:
    def __init__(
        self, statements: list[Statement], function: str, modules: dict[str, str], asked: set[str]
    ) -> None:
        """Where the function only stands in for the teacher's code, that uses the `asked` names."""
        self.asked = asked
        self.nodes = [statement.node for statement in statements]
        aliases: dict[str, set[str]] = {}
        self.names = [Names(node, aliases) for node in self.nodes]
        self.function = function
        self.modules = modules
        self.end = len(self.nodes)
        if self.nodes and isinstance(getattr(self.nodes[0], "value", None), ast.Constant):
            self.names[0].now.binds.add("__doc__")
        self.binders: dict[str, list[int]] = {}
        for index, names in enumerate(self.names):
            for name in names.now.binds:
                self.binders.setdefault(name, []).append(index)
        self.imported = {name for names in self.names for name in names.imports}
        self.called = {name for names in self.names for name in names.later.calls}
        self.effects = [self.with_callees(index) for index in range(self.end)]

    def with_callees(self, index: int) -> Effects:
        """Add up what a statement does and what the functions that it calls do."""
        total = Effects()
        pending, seen = [self.names[index].now], set()
        while pending:
            effects = pending.pop()
            total.reads |= effects.reads
            total.binds |= effects.binds
            total.changes |= effects.changes | set(filter(self.is_alterable, effects.may_change))
            total.indirect |= effects.indirect
            for name, arguments in effects.calls.items():
                total.calls[name] = arguments
                for callee in [at for at in self.binders.get(name, ()) if at < index][-1:]:
                    total.changes |= {n for slot, n in arguments if self.alters(callee, slot)}
                    if callee not in seen:
                        seen.add(callee)
                        pending.append(self.names[callee].later)
        return total

    def alters(self, callee: int, slot: int | str | None) -> bool:
        """Tell whether a statement's function may alter the argument at a position or a keyword."""
        node, changed = self.nodes[callee], self.names[callee].changed_parameters
        if not isinstance(node, ast.FunctionDef) or slot is None:
            return bool(changed)
        own = [parameter.arg for parameter in node.args.posonlyargs + node.args.args]
        name = own[slot] if isinstance(slot, int) and slot < len(own) else slot
        return name in changed or not changed.issubset(own)

    def is_alterable(self, name: str) -> bool:
        """Tell whether a method could alter `name`, as none does a module or a stateless class."""
        last = self.binders.get(name, [])[-1:]
        if last and isinstance(self.nodes[last[0]], ast.ClassDef):
            names = self.names[last[0]]
            altered = names.later.changes | names.later.may_change
            return bool(names.changed_parameters) or name in altered
        return name not in self.imported

    def is_data(self, index: int) -> bool:
        """Tell whether a statement evidently gives its names something that cannot be called."""
        value = getattr(self.nodes[index], "value", None)
        if isinstance(self.nodes[index], ast.With):
            inside = ast.walk(self.nodes[index])
            return not any(isinstance(node, (*DEFINITIONS, ast.Lambda)) for node in inside)
        while isinstance(value, ast.BinOp):
            value = value.left
        if isinstance(value, ast.Name):
            earlier = [at for at in self.binders.get(value.id, ()) if at < index]
            return bool(earlier) and self.is_data(earlier[-1])
        if isinstance(value, ast.Call):
            return called_name(value) in DATA_MAKERS
        return isinstance(value, DATA) or isinstance(self.nodes[index], (ast.For, ast.AugAssign))

    def is_demo(self, index: int) -> bool:
        """Tell whether a statement tries the function out, or runs only as a script."""
        node = self.nodes[index]
        guarded = isinstance(node, ast.If) and "__name__" in self.names[index].now.reads
        effects = self.effects[index]
        keeps_result = isinstance(node, BINDING) or self.asked & (effects.binds | effects.changes)
        is_try = (
            self.function in effects.calls or self.asked & effects.calls.keys() and not keeps_result
        )
        return bool(guarded or isinstance(node, ast.Assert) or is_try)

    def replaces(self, index: int, name: str) -> bool:
        """Tell whether a statement always gives `name` a new value."""
        node = self.nodes[index]
        if isinstance(node, ast.Import):
            return any(name == (alias.asname or alias.name) for alias in node.names)
        return isinstance(node, BINDING) and name in self.names[index].now.binds

    def star_gives(self, module: str, name: str) -> bool | None:
        """Tell whether `from module import *` binds `name`. None means that there is no telling."""
        if module in self.modules:
            return name in WORD.findall(self.modules[module])
        if module in SAFE_MODULES:
            found = importlib.import_module(module)
            return name in getattr(found, "__all__", vars(found)) and name[0] != "_"
        return True if module.partition(".")[0] in SHADOWING and name in SHADOWED else None

    def binds(self, index: int, name: str) -> bool | None:
        """Tell whether a statement binds `name`. None means that there is no telling."""
        names, effects = self.names[index], self.effects[index]
        if name in effects.binds:
            # A board that happens to be called `sudoku` is no definition.
            if name == self.function:
                return not self.is_data(index)
            # Nor does another question's `sum = 0` replace a built-in function.
            below = index > self.binders.get(self.function, [self.end])[-1]
            if hasattr(builtins, name) and (below or name in self.called) and self.is_data(index):
                return False
            # A loop's variable is left behind by accident, if anything else binds the name.
            target = getattr(self.nodes[index], "target", None)
            is_loop = isinstance(self.nodes[index], ast.For)
            return None if is_loop and getattr(target, "id", None) == name else True
        answers = [self.star_gives(module, name) for module in names.stars]
        if effects.indirect - {"eval"}:
            answers.append(name in names.words() or None)
        return True if True in answers else None if None in answers else False

    def sources(self, name: str, before: int) -> list[int]:
        """List the statements from which `name` has its value when statement `before` runs."""
        sure: list[int] = []
        unsure: list[int] = []
        changes: list[int] = []
        for index in reversed(range(before)):
            binds, demo = self.binds(index, name), self.is_demo(index)
            if binds and not demo:
                sure.append(index)
                if self.replaces(index, name):
                    break
            elif binds is not False:
                unsure.append(index)
            elif name in self.effects[index].changes and not demo:
                # A dialogue with the user cannot be part of the answer, as nobody is there to type.
                changes += [] if "input" in self.effects[index].calls else [index]
        if sure:
            # Code that `exec` unpacks may replace the function.
            packed = [at for at in unsure if name == self.function and self.is_packed(at)]
            return sure + packed + changes
        return [] if hasattr(builtins, name) and name != "__doc__" else unsure + changes

    def is_packed(self, index: int) -> bool:
        call = getattr(self.nodes[index], "value", None)
        plain = isinstance(call, ast.Call) and all(isinstance(a, ast.Constant) for a in call.args)
        return "exec" in self.effects[index].indirect and not plain and not self.is_demo(index)

    def definitions(self) -> list[int]:
        """List the statements that define the function, or failing those the ones that might."""
        found = [at for at in range(self.end) if self.binds(at, self.function)]
        packed = (at for at in range(self.end) if "exec" in self.effects[at].indirect)
        return [at for at in found if not self.is_demo(at)] or found or list(packed)

    def closure(self, seeds: Iterable[int], end: int) -> set[int]:
        """Return `seeds` and all they need, if the function is called before statement `end`."""
        pending = [(index, end) for index in seeds]
        seen: set[tuple[int, int]] = set()
        looked_up: set[tuple[str, int]] = set()
        while pending:
            item = pending.pop()
            if item not in seen:
                seen.add(item)
                for name, time in set(self.lookups(*item, end)) - looked_up:
                    looked_up.add((name, time))
                    pending += [(index, time) for index in self.sources(name, time)]
        chosen = {index for index, _ in seen}
        if any(self.names[index].annotated for index in chosen):
            chosen.update(at for at in self.binders.get("annotations", ()) if self.is_future(at))
        return chosen

    def is_future(self, index: int) -> bool:
        return getattr(self.nodes[index], "module", None) == "__future__"

    def lookups(self, index: int, used_at: int, end: int) -> Iterator[tuple[str, int]]:
        names = self.names[index]
        yield from ((name, index) for name in names.now.reads)
        later = names.later.reads
        if names.later.indirect or self.effects[index].indirect:
            later = later | names.words()
        for name in later:
            yield name, used_at
            # A helper that is defined further down is in reach by the time anything calls it.
            bound = self.binders.get(name, [0])[0] < end or hasattr(builtins, name)
            yield name, end if bound else self.end

    def needed(self, end: int) -> set[int]:
        """Return what is evidently needed, as things stand before statement `end`."""
        return self.closure(self.sources(self.function, end), end)

    def related(self, needed: set[int]) -> set[int]:
        """Add to `needed` whatever else handles the same names or could affect any."""
        bound = {name for at in needed for name in self.effects[at].binds}
        names = bound | {"sys", "builtins", "__builtins__"}
        touches = (e.indirect or (e.reads | e.changes) & names for e in self.effects)
        return self.widened(needed, (at for at, touched in enumerate(touches) if touched))

    def widened(self, needed: set[int], more: Iterable[int]) -> set[int]:
        """Add statements, but no plain test, and no other definition of the function."""
        replaced = self.replaced(needed)
        kept = (at for at in more if at not in replaced and not self.only_reports(at))
        return self.closure(needed.union(kept), self.end)

    def replaced(self, needed: set[int]) -> set[int]:
        """Return the statements that give the function's name a value which does not count."""
        return set(self.binders.get(self.function, ())) - needed

    def unbound(self, chosen: set[int]) -> set[str]:
        """Return the names that some statements read, and that no statement binds."""
        reads = (self.names[at].now.reads | self.names[at].later.reads for at in chosen)
        return {name for names in reads for name in names} - self.binders.keys()

    def only_reports(self, index: int) -> bool:
        node, effects = self.nodes[index], self.effects[index]
        if isinstance(node, ast.Assert):
            return True
        reports = effects.calls.keys() & {"print", "display", "input", self.function}
        own = self.names[index].now.calls.keys() & self.binders.keys() - self.imported
        return bool(reports) and not effects.changes and own <= {self.function}
