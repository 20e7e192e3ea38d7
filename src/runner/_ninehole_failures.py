"""Describes an answer's exception, in the child in which it was raised."""

from __future__ import annotations

import builtins
import errno
import importlib.util
import re
import sys

# The guards refuse a call with one of these.
REFUSALS = (errno.ENOSYS, errno.EACCES, errno.EPERM)


def describe(error: BaseException, filename: str, teachers: tuple[str, ...]) -> list[str | int]:
    """Return the fields of `Raised` in `model/execution.rs`.

    `filename` is the answer's, and `teachers` are those of the code around it.
    """
    line, message = 0, str(error)
    if isinstance(error, SyntaxError) and error.filename == filename:
        line, message = error.lineno or 0, error.msg
    frame, module, innermost = error.__traceback__, None, ""
    while frame:
        module, innermost = (
            frame.tb_frame.f_globals.get("__name__"),
            frame.tb_frame.f_code.co_filename,
        )
        if innermost == filename:
            line = frame.tb_lineno or 0
        frame = frame.tb_next
    package = ""
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    if name and name.isidentifier() and importlib.util.find_spec(name) is None:
        package = name[:60]
    # A library such as urllib wraps the system's error in one of its own.
    numbers = [getattr(each, "errno", None) for each in (error, error.__context__)]
    denied = isinstance(error, OSError) and any(number in REFUSALS for number in numbers)
    # Windows gives the same number for a file that is only in use.
    denied = denied and getattr(error, "winerror", None) != 32
    refused = denied or isinstance(error, RuntimeError) and module == "threading"
    local = isinstance(error, (OSError, ImportError)) or "-packages" in innermost
    local |= isinstance(error, AttributeError) and is_library(getattr(error, "obj", sys))
    meant = package and module_like(package)
    classes = " ".join(name_of(kind) for kind in type(error).__mro__[:12])
    # The scratch folder has another name in every run.
    message = re.sub(r"[^\s'\"]*ninehole-\w{16}", ".", message[:1000])
    return [classes, message[:300], line, package, meant, refused, local, innermost in teachers]


def name_of(kind: type) -> str:
    """A class that only has the name of a built-in exception must not pass for that."""
    is_namesake = vars(builtins).get(kind.__name__, kind) is not kind
    return (f"{kind.__module__}.{kind.__name__}" if is_namesake else kind.__name__)[:60]


def is_library(owner: object) -> bool:
    """Tell whether an object is a module or a package's, whose names vary with their version."""
    file = getattr(sys.modules.get(type(owner).__module__), "__file__", None)
    return isinstance(owner, type(sys)) or "-packages" in str(file)


def module_like(name: str) -> str:
    """Return the installed module that `name` is a misspelling of, if there is one."""
    # These take a while to import, and are seldom needed.
    import difflib
    import pkgutil

    known = [*sys.builtin_module_names, *(module.name for module in pkgutil.iter_modules())]
    public = [module for module in known if not module.startswith("_")]
    close = difflib.get_close_matches(name.lower(), public, 3, 0.8)
    return min(close, key=lambda module: module[0] != name[0].lower(), default="")
