"""A few practice cases with their results. They stand in for the teacher's reference."""

from typing import Any

KNOWN: list[tuple[tuple[Any, ...], Any]] = []


def the_function(*args: Any) -> Any:
    return next(result for known, result in KNOWN if known == args or repr(known) == repr(args))


def cases(rng: object) -> list[tuple[Any, ...]]:
    return [args for args, _ in KNOWN]
