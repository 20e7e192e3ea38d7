"""Keeps imports working for an unprivileged user, where Python is in a private home."""

import os
import sys


def reach_libraries_by_descriptor(libraries: list[str]) -> None:
    routes = {library: f"/proc/self/fd/{os.open(library, os.O_RDONLY)}" for library in libraries}

    def reroute(path: str) -> str:
        real = os.path.realpath(path)
        root = next((r for r in routes if (real + os.sep).startswith(r + os.sep)), None)
        return path if root is None else routes[root] + real[len(root) :]

    sys.path[:] = map(reroute, sys.path)
    for module in list(sys.modules.values()):
        folders = getattr(module, "__dict__", {}).get("__path__")
        if isinstance(folders, list):
            folders[:] = map(reroute, folders)
