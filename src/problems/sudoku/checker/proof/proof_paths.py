"""Keeps track of the boards on which the code that is being read would run.

Both sides of a branch are read, one after the other, each on a path of its own. A path is a chain
of conditions, and ends where the code leaves by `return`, `break`, `continue` or an exception.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from proof_terms import AMONG, FALSE, TRUE, Variable, every, members, node, some, spend


class Dead(BaseException):
    """No board is left on the current path."""


class Path:
    """A path holds the boards of its parent on which one more fact is true."""

    __slots__ = ("depth", "fact", "parent", "undo", "whole")

    def __init__(self, parent: Path | None, fact: int) -> None:
        self.parent: Path = parent or self
        self.fact = fact
        self.depth: int = parent.depth + 1 if parent else 0
        self.whole = 0 if parent else TRUE
        # These are the facts and the states that became known when the path was last entered.
        self.undo: list[Any] = []


# The current path is the last of these, and each is the parent of the next.
STACK = [Path(None, TRUE)]
_KNOWN = {TRUE}
# On the current path, each of these variables is in one of the states whose bits are set.
STATES: dict[Variable, int] = {}


def is_current(path: Path) -> bool:
    """Tell whether every board on the current path is on this one."""
    return path.depth < len(STACK) and STACK[path.depth] is path


def _enter(path: Path) -> None:
    STACK.append(path)
    pending = [path.fact]
    while pending:
        fact = pending.pop()
        if fact not in _KNOWN:
            _KNOWN.add(fact)
            variable, mask = AMONG.get(fact, (None, 0))
            path.undo.append((fact, variable, variable and STATES.get(variable, -1)))
            if variable:
                STATES[variable] = STATES.get(variable, -1) & mask or STATES[variable]
            pending += members(fact)
    spend(1 + len(path.undo) // 2)


def move_to(path: Path) -> None:
    ahead = []
    while not is_current(path):
        ahead.append(path)
        path = path.parent
    while STACK[-1] is not path:
        undo = STACK.pop().undo
        while undo:
            fact, variable, mask = undo.pop()
            _KNOWN.remove(fact)
            if variable:
                STATES[variable] = mask
    for path in reversed(ahead):
        _enter(path)


def decided(condition: int) -> int:
    """Return a condition that is the same on the current path, and perhaps simpler."""
    if condition in _KNOWN or -condition in _KNOWN:
        return TRUE if condition in _KNOWN else FALSE
    if condition in AMONG:
        variable, mask = AMONG[condition]
        possible = STATES.get(variable, -1) & (1 << variable.size) - 1
        return FALSE if not possible & mask else condition if possible & ~mask else TRUE
    inner = members(abs(condition))
    if any(member in _KNOWN or -member in _KNOWN for member in inner):
        rest = every(
            FALSE if -member in _KNOWN else member for member in inner if member not in _KNOWN
        )
        return decided(rest if condition > 0 else -rest)
    return condition


def assume(condition: int) -> None:
    condition = decided(condition)
    if condition == FALSE:
        raise Dead
    if condition != TRUE:
        _enter(Path(STACK[-1], condition))


def on_any(paths: Iterable[Path]) -> int:
    """Return the condition that a board of the current path is on one of these."""
    ends, children = set(), dict[Any, list[Path]]()
    for path in paths:
        if is_current(path):
            return TRUE
        ends.add(path)
        is_new = path not in children
        children.setdefault(path, [])
        while is_new:
            parent = None if is_current(path.parent) else path.parent
            is_new = parent is not None and parent not in children
            children.setdefault(parent, []).append(path)
            path = path.parent
    spend(2 * len(children))
    rests: dict[Any, int] = {}
    for path in sorted(children, key=lambda path: -path.depth if path else 0):
        ways: list[int] = []
        for child in sorted(children[path], key=lambda child: rests[child] != TRUE) * (
            path not in ends
        ):
            fact = decided(child.fact)
            # What holds only where the earlier ways fail need not say so.
            is_rest = -fact in ways or len(ways) > 1 and -fact == some(ways)
            ways.append(rests[child] if is_rest else every((fact, rests[child])))
        rests[path] = TRUE if path in ends else some(ways)
    return rests.get(None, FALSE)


def whole_condition(path: Path) -> int:
    """Return the condition that a board is on this path, whatever the current one is."""
    unnamed = []
    while not path.whole:
        unnamed.append(path)
        path = path.parent
    for path in reversed(unnamed):
        path.whole = node("all", (path.parent.whole, path.fact))
    return path.whole


# These paths have left the code that is being read, and have not yet reached where they lead.
_AWAY: list[Path] = []


class Junction:
    """A junction is a place that several paths lead to, each with a value."""

    __slots__ = ("arrivals", "earlier", "start")

    def __init__(self) -> None:
        self.start, self.earlier = STACK[-1], len(_AWAY)
        self.arrivals: list[tuple[Path, Any]] = []

    def jump(self, value: Any = None) -> NoReturn:
        """End the current path, which goes on from the junction."""
        self.arrivals.append((STACK[-1], value))
        _AWAY.append(STACK[-1])
        raise Dead

    def run(self, work: Callable[..., Any], *arguments: Any) -> None:
        """Read some code that leads to the junction when it ends."""
        try:
            value = work(*arguments)
        except Dead:
            return
        self.arrivals.append((STACK[-1], value))

    def close(self) -> list[Path]:
        """Return the paths that have left since the start for somewhere else."""
        if len(_AWAY) == self.earlier:
            return []
        own = {path for path, _ in self.arrivals}
        _AWAY[self.earlier :] = elsewhere = [it for it in _AWAY[self.earlier :] if it not in own]
        return elsewhere

    def join(self) -> list[tuple[Path, Any]]:
        """Go on with every board that has arrived, and return the arrivals."""
        elsewhere = self.close()
        if not self.arrivals:
            raise Dead
        if len(self.arrivals) == 1:
            move_to(self.arrivals[0][0])
        else:
            move_to(self.start)
            if elsewhere:
                assume(-on_any(elsewhere))
        return self.arrivals


# An exception leads to the last of these. Its value there is the exception's class.
HANDLERS = [Junction()]


def fail(kind: type[BaseException]) -> NoReturn:
    HANDLERS[-1].jump(kind)


def leave_if(condition: int, junction: Junction, value: Any = None) -> None:
    """Send the boards on which the condition holds to a junction, and go on with the others."""
    condition, start = decided(condition), STACK[-1]
    if condition == TRUE:
        junction.jump(value)
    if condition != FALSE:
        _enter(Path(start, condition))
        junction.run(junction.jump, value)
        move_to(start)
        assume(-condition)


def fail_if(condition: int, kind: type[BaseException]) -> None:
    leave_if(condition, HANDLERS[-1], kind)
