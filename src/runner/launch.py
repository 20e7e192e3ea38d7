"""Turns the interpreter that runs this into a worker, given the path of the native module."""

import sys

# Nothing may be imported from the current folder.
sys.path[:] = filter(None, sys.path)

import importlib.machinery  # noqa: E402

loader = importlib.machinery.ExtensionFileLoader("ninehole._native", sys.argv[1])
native = loader.create_module(
    importlib.machinery.ModuleSpec(loader.name, loader, origin=loader.path)
)
loader.exec_module(native)
sys.exit(native.worker())
