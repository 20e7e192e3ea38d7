"""Turns the interpreter that runs this into a worker, given the path of the native module."""

import importlib.machinery
import sys

loader = importlib.machinery.ExtensionFileLoader("ninehole._native", sys.argv[1])
native = loader.create_module(
    importlib.machinery.ModuleSpec(loader.name, loader, origin=loader.path)
)
loader.exec_module(native)
sys.exit(native.worker())
