"""Runs statements and the code's own functions on a board whose cells are unknown."""

from __future__ import annotations

import ast
import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from proof_builtins import Raised, call
from proof_expressions import OPERATORS, Evaluator, Unbound, unknown_syntax
from proof_iteration import content, items, order_of, refuse
from proof_objects import Class, Routine, is_special, may_be_unbound
from proof_operators import attribute, in_place, item, set_item
from proof_paths import HANDLERS, Junction, assume, fail, leave_if, move_to, on_any
from proof_scopes import Namespace, Scope, has_yield, own_nodes
from proof_terms import TRUE, Unknown, both, some, spend
from proof_values import (
    UNBOUND,
    Item,
    Model,
    Opaque,
    Order,
    Slot,
    Stream,
    arrive,
    fenced,
    fork,
    under,
)

DEEPEST_CALLS = 120


class Function(Routine):
    depth = 0

    def __init__(self, node: Any, outer: Runner) -> None:
        given, kinds = node.args, inspect.Parameter
        self.node, self.outer = node, outer
        positional = [(it, kinds.POSITIONAL_ONLY) for it in given.posonlyargs] + [
            (it, kinds.POSITIONAL_OR_KEYWORD) for it in given.args
        ]
        defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults
        listed: list[Any] = [
            (it, kind, default) for (it, kind), default in zip(positional, defaults)
        ]
        listed += [(given.vararg, kinds.VAR_POSITIONAL, None)] * bool(given.vararg)
        listed += [
            (it, kinds.KEYWORD_ONLY, default)
            for it, default in zip(given.kwonlyargs, given.kw_defaults)
        ]
        if given.kwarg:
            unknown_syntax(given.kwarg)
        self.parameters = [
            kinds(
                outer.name(it.arg), kind, default=outer.value(default) if default else kinds.empty
            )
            for it, kind, default in listed
        ]
        for annotation in [it.annotation for it, _, _ in listed] + [getattr(node, "returns", None)]:
            outer.annotate(annotation)
        self.is_plain = len(listed) == len(positional)

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        if self.is_plain and not options and len(arguments) == len(self.parameters):
            values = {parameter.name: value for parameter, value in zip(self.parameters, arguments)}
        else:
            try:
                bound = inspect.Signature(self.parameters).bind(*arguments, **options)
            except TypeError:
                fail(TypeError)
            bound.apply_defaults()
            values = bound.arguments
        scope = self.outer.enclosing or self.outer.scope
        inner = Runner(Scope(scope.module, scope, self.node), self.outer.load)
        for name, value in values.items():
            inner.scope.slots[name] = Slot(value)
        is_lambda = type(self.node) is ast.Lambda
        if not is_lambda and any(map(has_yield, self.node.body)):
            return Stream(inner.generate(self.node.body, TRUE))
        if Function.depth == DEEPEST_CALLS:
            raise Unknown("calls itself very deeply")
        Function.depth += 1
        try:
            if is_lambda:
                return (
                    inner.value(self.node.body)
                    if not has_yield(self.node.body)
                    else unknown_syntax(self.node)
                )
            inner.returning = Junction()
            inner.returning.run(inner.block, self.node.body)
            return arrive(inner.returning)
        finally:
            Function.depth -= 1


def _is_bare_exception(bases: tuple[Any, ...], body: list[ast.stmt]) -> bool:
    """Tell whether a class does no more than give an exception a name."""
    texts = [it for it in body if type(it) is ast.Expr and type(it.value) is ast.Constant]
    is_empty = all(type(it) is ast.Pass or it in texts for it in body)
    return (
        is_empty and len(bases) == 1 and type(bases[0]) is type and issubclass(bases[0], Exception)
    )


class Runner(Evaluator):
    """Has a method for each kind of statement, by the name of its node."""

    returning: Junction
    breaking: Junction
    continuing: Junction
    # The functions that a class's body defines see this scope, and not the body's own.
    enclosing: Scope | None = None

    def __init__(self, scope: Scope, load: Callable[[str], Any]) -> None:
        super().__init__(scope)
        self.load = load

    def within(self, scope: Scope) -> Runner:
        if self.enclosing:
            raise Unknown("has a comprehension in the body of a class")
        return Runner(scope, self.load)

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            spend(1)
            self.value(statement)

    def Expr(self, node: ast.Expr) -> None:
        self.value(node.value)

    def Pass(self, node: ast.stmt) -> None:
        pass

    Global = Nonlocal = Pass

    def Assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value or type(node.target) is not ast.Name:
            self.assign(node.target, self.value(node.value or unknown_syntax(node)))
        self.annotate(node.annotation)

    def annotate(self, annotation: ast.expr | None) -> None:
        """Python evaluates only some annotations, so none may fail or change anything."""
        HANDLERS.append(Junction())
        with fenced():
            Junction().run(lambda: annotation and self.value(annotation))
        if HANDLERS.pop().arrivals:
            raise Unknown("has an annotation that could fail")

    def AugAssign(self, node: ast.AugAssign) -> None:
        target, function = node.target, OPERATORS.get(type(node.op)) or unknown_syntax(node.op)
        if isinstance(target, ast.Name):
            self.assign(target, in_place(function, self.Name(target), self.value(node.value)))
        elif isinstance(target, ast.Subscript):
            container, index = self.value(target.value), self.value(target.slice)
            set_item(
                container, index, in_place(function, item(container, index), self.value(node.value))
            )
        else:
            owner = self.value(target.value)
            value = in_place(function, attribute(owner, target.attr), self.value(node.value))
            owner.assign(target.attr, value) if isinstance(owner, Model) else refuse(
                "sets an attribute"
            )

    def Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if (
                type(target) is ast.Name
                and may_be_unbound(self.scope.slot(target.id).read())
                or type(target) not in (ast.Name, ast.Subscript)
            ):
                unknown_syntax(node)
            self.assign(target, UNBOUND)

    def Return(self, node: ast.Return) -> None:
        self.returning.jump(node.value and self.value(node.value))

    def Break(self, node: ast.Break) -> None:
        self.breaking.jump()

    def Continue(self, node: ast.Continue) -> None:
        self.continuing.jump()

    def If(self, node: ast.If) -> None:
        fork(self.test(node.test), lambda: self.block(node.body), lambda: self.block(node.orelse))

    def For(self, node: ast.For) -> None:
        source = self.value(node.iter)
        if type(source) is not Stream and order_of(source) is not Order.KNOWN:
            return self.search(node, source)
        found = items(source)

        def turns(_: Junction) -> Iterator[int]:
            return self.turns(node.target, found, TRUE)

        self.loop(node, turns)

    def search(self, node: ast.For, source: Any) -> None:
        """Run a loop whose order is unknown. It may do nothing but return one constant."""
        inner = [it for part in node.body for it in own_nodes(part)]
        results = [it.value for it in inner if isinstance(it, ast.Return)]
        names = node.target.elts if isinstance(node.target, ast.Tuple) else [node.target]
        is_search = (
            all(type(it) is ast.Constant for it in results)
            and len({ast.dump(it) for it in results if it}) == 1
            and all(type(it) is ast.Name for it in names)
            and not any(isinstance(it, ast.Break) for it in inner)
        )
        if not is_search:
            raise Unknown("depends on the order of a set or a dictionary")

        def does_return(value: Any) -> int:
            turn = Runner(self.scope, self.load)
            turn.assign(node.target, value)
            turn.returning, turn.continuing = Junction(), Junction()
            with fenced():
                turn.continuing.run(turn.block, node.body)
            returned = [path for path, _ in turn.returning.arrivals]
            turn.returning.run(turn.continuing.join)
            turn.returning.join()
            return on_any(returned)

        raised = len(HANDLERS[-1].arrivals)
        tests = [(guard, under(guard, does_return, it)) for guard, it in content(source).items]
        if len(HANDLERS) > 1 and len(HANDLERS[-1].arrivals) > raised:
            raise Unknown("may catch an exception that comes at an unknown point")
        for name in names:
            self.assign(name, Opaque("a loop's variable after a loop whose order is not known"))
        is_found = some(both(guard, test) for guard, test in tests if test is not UNBOUND)
        leave_if(is_found, self.returning, self.value(results[0]))
        self.block(node.orelse)

    def While(self, node: ast.While) -> None:
        def turns(ending: Junction) -> Iterator[int]:
            while True:
                leave_if(-self.test(node.test), ending)
                yield TRUE

        self.loop(node, turns)

    def loop(self, node: ast.For | ast.While, turns: Callable[[Junction], Iterator[int]]) -> None:
        outer = vars(self).get("breaking"), vars(self).get("continuing")
        breaking, ending = Junction(), Junction()

        def turn() -> None:
            self.breaking, self.continuing = breaking, (continuing := Junction())
            continuing.run(self.block, node.body)
            continuing.join()

        def all_turns() -> None:
            for guard in turns(ending):
                under(guard, turn)

        def ended() -> None:
            ending.join()
            self.block(node.orelse)

        ending.run(all_turns)
        vars(self).update(breaking=outer[0], continuing=outer[1])
        breaking.run(ended)
        breaking.join()

    def Assert(self, node: ast.Assert) -> None:
        fork(
            self.test(node.test),
            lambda: None,
            lambda: (node.msg and self.value(node.msg), fail(AssertionError)),
        )

    def Raise(self, node: ast.Raise) -> None:
        raised = self.value(node.exc) if node.exc and not node.cause else unknown_syntax(node)
        raised = call(raised) if type(raised) is type else raised
        # A generator turns this one into another exception.
        fail(
            raised.kind
            if type(raised) is Raised and not issubclass(raised.kind, StopIteration)
            else refuse("raises a value")
        )

    def Try(self, node: ast.Try) -> None:
        if node.finalbody:
            unknown_syntax(node)
        after, caught, finished = Junction(), Junction(), Junction()
        HANDLERS.append(caught)
        finished.run(self.block, node.body)
        HANDLERS.pop()
        caught.close()
        for path, _ in finished.arrivals:
            move_to(path)
            after.run(self.block, node.orelse)
        for kind in dict.fromkeys(kind for _, kind in caught.arrivals):
            move_to(after.start)
            after.run(
                self.handle,
                node,
                kind,
                on_any(path for path, own in caught.arrivals if own is kind),
            )
        after.join()

    def handle(self, node: ast.Try, kind: type[BaseException], condition: int) -> None:
        assume(condition)
        if kind is Unbound:
            raise Unknown("may catch the use of a name that is not defined")
        raised = Raised(kind)
        for handler in node.handlers:
            classes = self.value(handler.type) if handler.type else BaseException
            if any(
                type(it) is not type or not issubclass(it, BaseException)
                for it in (classes if type(classes) is tuple else [classes])
            ):
                refuse("catches a class", classes)
            if issubclass(kind, classes):
                if handler.name:
                    if any(isinstance(it, (ast.Break, ast.Continue)) for it in own_nodes(handler)):
                        unknown_syntax(handler)
                    self.scope.slot(self.name(handler.name)).write(raised)
                try:
                    self.block(handler.body)
                finally:
                    raised.is_handled = True
                if handler.name:
                    self.scope.slot(handler.name).write(UNBOUND)
                return
        fail(kind)

    def Lambda(self, node: ast.Lambda) -> Function:
        return Function(node, self)

    def FunctionDef(self, node: ast.FunctionDef) -> None:
        decorators = list(map(self.value, node.decorator_list))
        function = functools.reduce(
            lambda inner, outer: call(outer, inner), reversed(decorators), Function(node, self)
        )
        self.scope.slot(self.name(node.name)).write(function)

    def ClassDef(self, node: ast.ClassDef) -> None:
        bases = tuple(map(self.value, node.bases))
        is_plain = not (node.keywords or node.decorator_list or self.enclosing)
        if is_plain and _is_bare_exception(bases, node.body):
            return self.scope.slot(self.name(node.name)).write(type(node.name, bases, {}))
        if not is_plain or len(bases) > 1 or any(base is not object for base in bases):
            raise Unknown("has a class with a base or a decorator")
        body, names = Runner(Scope(self.scope.module, self.scope, node), self.load), Namespace()
        body.enclosing = self.scope
        if any(map(is_special, body.scope.slots)) or any(
            type(it) is ast.Global for part in node.body for it in own_nodes(part)
        ):
            raise Unknown("has a class with special methods")
        body.block(node.body)
        names.slots = body.scope.slots
        self.scope.slot(self.name(node.name)).write(Class(names))

    def Import(self, node: ast.Import) -> None:
        for alias in node.names:
            module = self.load(alias.name)
            is_inner = "." in alias.name and not alias.asname
            name = alias.asname or alias.name.partition(".")[0]
            self.scope.slot(name).write(self.load(name) if is_inner else module)

    def ImportFrom(self, node: ast.ImportFrom) -> None:
        module = self.load(node.module if node.module and not node.level else unknown_syntax(node))
        for alias in node.names:
            if alias.name != "*":
                self.scope.slot(alias.asname or alias.name).write(module.attribute(alias.name))
            for name in module.public_names() if alias.name == "*" else ():
                self.scope.slot(name).write(module.public(name))

    def generate(self, statements: list[ast.stmt], guard: int) -> Iterator[Item]:
        """Run the body of a generator, as far as its items are asked for."""
        for node in statements:
            if not has_yield(node):
                if any(
                    isinstance(it, (ast.Return, ast.Break, ast.Continue)) for it in own_nodes(node)
                ):
                    raise Unknown("jumps inside a generator")
                under(guard, self.block, [node])
            elif isinstance(node, ast.If):
                holds = under(guard, self.test, node.test)
                for sign, block in ((1, node.body), (-1, node.orelse)) * (holds is not UNBOUND):
                    yield from self.generate(block, both(guard, sign * holds))
            elif isinstance(node, ast.For) and not node.orelse:
                found = under(guard, lambda: items(self.value(node.iter)))  # noqa: B023
                for inner in self.turns(node.target, found, guard) if found is not UNBOUND else ():
                    yield from self.generate(node.body, inner)
            elif (
                isinstance(node, ast.Expr)
                and isinstance(node.value, ast.Yield)
                and node.value.value
            ):
                if (value := under(guard, self.value, node.value.value)) is not UNBOUND:
                    yield guard, value
            elif (
                isinstance(node, ast.Expr)
                and isinstance(node.value, ast.YieldFrom)
                and guard == TRUE
            ):
                yield from items(self.value(node.value.value))
            else:
                raise Unknown("yields in a way that is not followed")
