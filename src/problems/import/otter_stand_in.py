"""Stands in for otter in the students' notebooks, since ninehole runs the tests itself."""

from collections.abc import Callable


class Notebook:
    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None
