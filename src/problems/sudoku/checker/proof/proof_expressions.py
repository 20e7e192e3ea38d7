"""Evaluates expressions on a board whose cells are unknown."""

from __future__ import annotations

import ast
import builtins
import operator
from collections.abc import Iterator
from typing import Any

import proof_dicts as dicts
import proof_lists as lists
from proof_arithmetic import Operator, operate, power, shift, times
from proof_builtins import BUILTINS, Raised, call, to_text
from proof_iteration import content, is_data, items, kind_of, new_set, refuse, transformed
from proof_objects import is_special, make_static, may_be_unbound
from proof_operators import Text, attribute, binary, has, is_identical, item, set_item, truth
from proof_paths import fail
from proof_scalars import SCALARS, Total, add_up, boolean, bounded, is_scalar, lift
from proof_scopes import Scope
from proof_terms import FALSE, TRUE, Budget, Unknown, both, spend
from proof_values import (
    UNBOUND,
    Container,
    Content,
    Either,
    Item,
    Model,
    Opaque,
    Order,
    Stream,
    fork,
    on_each_side,
    under,
)

OPERATORS: dict[type, Operator] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: times,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: power,
    ast.LShift: shift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
UNARY = {ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Invert: operator.invert}
# On two plain integers, these cannot fail.
SAFE = {
    operator.add,
    operator.sub,
    operator.eq,
    operator.ne,
    operator.lt,
    operator.le,
    operator.gt,
    operator.ge,
}


def unknown_syntax(node: ast.AST) -> Any:
    raise Unknown(
        f"has a kind of statement or expression that is not followed ({type(node).__name__})"
    )


class Evaluator:
    """Has a method for each kind of expression, by the name of its node."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def within(self, scope: Scope) -> Evaluator:
        """Return an evaluator like this one for the scope of a comprehension."""
        return Evaluator(scope)

    def value(self, node: Any) -> Any:
        Budget.left -= 1
        return getattr(self, type(node).__name__, unknown_syntax)(node)

    def test(self, node: ast.expr) -> int:
        """Return the condition that an expression is true, without merging its values."""
        if type(node) is ast.BoolOp:
            sign = 1 if type(node.op) is ast.And else -1

            def rest(at: int) -> int:
                holds = self.test(node.values[at])
                if at + 1 == len(node.values):
                    return holds
                others = under(sign * holds, rest, at + 1)
                return holds if others is UNBOUND else sign * both(sign * holds, sign * others)

            return rest(0)
        return truth(self.value(node))

    def assign(self, target: Any, value: Any) -> None:
        kind = type(target)
        if kind is ast.Name:
            self.scope.slot(self.name(target.id)).write(value)
        elif kind is ast.Subscript:
            set_item(self.value(target.value), self.value(target.slice), value)
        elif kind is ast.Attribute:
            owner = self.value(target.value)
            owner.assign(target.attr, value) if isinstance(owner, Model) else refuse(
                "sets an attribute", owner
            )
        else:
            values, targets = content(value).values(), target.elts
            for at, inner in enumerate(targets):
                end = len(values) - (len(targets) - at - 1)
                if type(inner) is ast.Starred and end >= at:
                    values[at:end] = [lists.of(values[at:end])]
                elif type(inner) is ast.Starred:
                    fail(ValueError)
            if len(values) != len(targets):
                refuse("unpacks the wrong number of values")
            for inner, own in zip(targets, values):
                self.assign(inner.value if type(inner) is ast.Starred else inner, own)

    def name(self, name: str) -> str:
        if (
            name[:2] == "__"
            and is_special(name)
            and name not in ("__name__", "__", "__all__", "__author__")
        ):
            raise Unknown(f"uses the name `{name}`")
        return name

    def Name(self, node: ast.Name) -> Any:
        slot = self.scope.slot(self.name(node.id))
        value = slot.read()
        if value is not UNBOUND and type(value) is not Either and type(value) is not Raised:
            return value
        return self.bound(node.id, value, slot is self.scope.module.slots.get(node.id))

    def bound(self, name: str, value: Any, is_global: bool) -> Any:
        if type(value) is Either and may_be_unbound(value):
            return on_each_side(value, lambda side: self.bound(name, side, is_global))
        if type(value) is Raised and value.is_handled:
            raise Unknown("uses an exception after its handler")
        if value is not UNBOUND:
            return value
        if is_global and hasattr(builtins, name):
            return (
                make_static
                if name == "staticmethod"
                else BUILTINS.get(name) or Opaque(f"`{name}`", getattr(builtins, name))
            )
        return fail(Unbound)

    def Constant(self, node: ast.Constant) -> Any:
        if type(node.value) in SCALARS:
            return bounded(node.value)
        return Opaque(f"the constant `{node.value!r:.20}`", node.value)

    def NamedExpr(self, node: ast.NamedExpr) -> Any:
        value = self.value(node.value)
        self.assign(node.target, value)
        return value

    def BinOp(self, node: ast.BinOp) -> Any:
        one, other, function = (
            self.value(node.left),
            self.value(node.right),
            OPERATORS.get(type(node.op)),
        )
        if type(one) is int and type(other) is int:
            return (
                bounded(function(one, other))
                if function in SAFE
                else operate(function or unknown_syntax(node.op), one, other)
            )
        return binary(function or unknown_syntax(node.op), one, other)

    def UnaryOp(self, node: ast.UnaryOp) -> Any:
        if type(node.op) is ast.Not:
            return boolean(-self.test(node.operand))
        return unary(UNARY[type(node.op)], self.value(node.operand))

    def BoolOp(self, node: ast.BoolOp, at: int = 0) -> Any:
        value = self.value(node.values[at])
        if at + 1 == len(node.values):
            return value
        return _unless(value, type(node.op) is ast.And, lambda: self.BoolOp(node, at + 1))

    def IfExp(self, node: ast.IfExp) -> Any:
        return fork(
            self.test(node.test), lambda: self.value(node.body), lambda: self.value(node.orelse)
        )

    def Compare(self, node: ast.Compare, at: int = 0, one: Any = None) -> Any:
        one = one if at else self.value(node.left)
        other, kind = self.value(node.comparators[at]), type(node.ops[at])
        if kind in OPERATORS:
            function = OPERATORS[kind]
            result = (
                function(one, other)
                if type(one) is type(other) is int
                else binary(function, one, other)
            )
        else:
            holds = has(other, one) if kind in (ast.In, ast.NotIn) else is_identical(one, other)
            result = boolean(holds if kind in (ast.In, ast.Is) else -holds)
        return (
            result
            if at + 1 == len(node.ops)
            else _unless(result, True, lambda: self.Compare(node, at + 1, other))
        )

    def Subscript(self, node: ast.Subscript) -> Any:
        container, index = self.value(node.value), self.value(node.slice)
        if type(index) is int and type(container) is Container and container.kind is list:
            return lists.at(container.content, index)
        return item(container, index)

    def Slice(self, node: ast.Slice) -> slice:
        return slice(*[part and self.value(part) for part in (node.lower, node.upper, node.step)])

    def Attribute(self, node: ast.Attribute) -> Any:
        return attribute(self.value(node.value), node.attr)

    def Call(self, node: ast.Call) -> Any:
        function, own = self.value(node.func), self.display(node.args)
        if (
            any(it.arg is None for it in node.keywords)
            or node.keywords
            and ast.Starred in map(type, node.args)
        ):
            if function is not BUILTINS["print"] or any(
                type(it.value) is not ast.Constant for it in node.keywords
            ):
                unknown_syntax(node.keywords[0])
        options = {str(it.arg): self.value(it.value) for it in node.keywords}
        return call(function, *([] if function is BUILTINS["print"] else own.values()), **options)

    def display(self, nodes: list[ast.expr]) -> Content:
        found, order = list[Item](), Order.KNOWN
        for node in nodes:
            if type(node) is ast.Starred:
                own = content(self.value(node.value))
                found += own.items
                if own.order is not Order.KNOWN:
                    order = own.order if len(nodes) == 1 else Order.UNKNOWN
            else:
                found.append((TRUE, self.value(node)))
        return Content(found, order)

    def List(self, node: ast.List) -> Any:
        return Container(list, self.display(node.elts))

    def Tuple(self, node: ast.Tuple) -> Any:
        return lists.new(tuple, self.display(node.elts))

    def Set(self, node: ast.Set) -> Any:
        if len(node.elts) == 1 and type(node.elts[0]) is ast.Starred:
            return call(set, self.value(node.elts[0].value))
        return new_set(set, self.display(node.elts), ast.Starred not in map(type, node.elts))

    def Dict(self, node: ast.Dict) -> Any:
        pairs = [
            (self.value(key or unknown_syntax(node)), self.value(value))
            for key, value in zip(node.keys, node.values)
        ]
        return dicts.update(dicts.new(), tuple(pairs))

    def JoinedStr(self, node: ast.JoinedStr) -> Any:
        parts = list(map(self.value, node.values))
        return lists.joined(str, parts) if all(kind_of(part) is str for part in parts) else Text()

    def FormattedValue(self, node: ast.FormattedValue) -> Any:
        value = self.value(node.value)
        if node.format_spec is None and node.conversion in (-1, ord("s")):
            return to_text(value) if type(value) is not Total else Text()
        if node.conversion != -1:
            return Text() if node.format_spec is None and is_data(value) else unknown_syntax(node)
        return call(BUILTINS["format"], value, self.value(node.format_spec))

    def GeneratorExp(self, node: Any) -> Stream:
        def produce(found: Iterator[Item]) -> Iterator[Item]:
            yield from self.within(Scope(self.scope.module, self.scope, node)).clause(
                node, 0, found, TRUE
            )

        return transformed(self.value(node.generators[0].iter), produce)

    def clause(self, node: Any, at: int, found: Iterator[Item], guard: int) -> Iterator[Item]:
        """Give the items that one `for` of a comprehension leads to, each with its guard."""
        clause = node.generators[at]
        for inner in self.turns(clause.target, found, guard):
            for test in clause.ifs:
                holds = under(inner, self.test, test)
                inner = FALSE if holds is UNBOUND else both(inner, holds)
            if at + 1 < len(node.generators):
                source = under(inner, lambda: items(self.value(node.generators[at + 1].iter)))
                if source is not UNBOUND:
                    yield from self.clause(node, at + 1, source, inner)
                continue
            is_pair = type(node) is ast.DictComp
            value = under(
                inner, self.value, ast.Tuple([node.key, node.value]) if is_pair else node.elt
            )
            if value is not UNBOUND:
                yield inner, value

    def turns(self, target: ast.expr, found: Iterator[Item], guard: int) -> Iterator[int]:
        """Assign each item in turn, where the guard holds, and give the guard of that turn."""
        while (turn := under(guard, next, found, UNBOUND)) is not UNBOUND:
            spend(2)
            inner = both(guard, turn[0])
            if under(inner, self.assign, target, turn[1]) is not UNBOUND:
                yield inner

    def ListComp(self, node: ast.ListComp) -> Any:
        return Container(list, content(self.GeneratorExp(node)))

    def SetComp(self, node: ast.SetComp) -> Any:
        return new_set(set, content(self.GeneratorExp(node)))

    def DictComp(self, node: ast.DictComp) -> Any:
        return dicts.update(dicts.new(), self.GeneratorExp(node))


class Unbound(NameError):
    """This stands for a NameError or an UnboundLocalError, as it is not worked out which."""


def unary(function: Any, value: Any) -> Any:
    if type(value) is Total and function is operator.neg:
        return add_up(value.kind, [(value, -1)])
    if isinstance(value, Model):
        return value.operate(function, value)
    return lift(function, value) if is_scalar(value) else refuse("negates a value", value)


def _unless(value: Any, goes_on_if: bool, rest: Any) -> Any:
    """Apply `and` or `or`. A truth value that ends it is known, which keeps the result simple."""
    holds = truth(value)
    is_boolean = is_scalar(value) and kind_of(value) is bool
    return fork(
        holds if goes_on_if else -holds, rest, lambda: (not goes_on_if) if is_boolean else value
    )
