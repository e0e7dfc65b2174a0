"""Keeps released Python names working after the code behind them has moved.

`table` says where each went. This module is an import hook that serves the old names, with a warning.
"""

import importlib
import sys
import warnings
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from campaign.moved.table import MODULES, NAMES


class MovedWarning(DeprecationWarning):
    """A name from an earlier release was used. It still works."""


def warn(old: str, new: str, stacklevel: int = 3) -> None:
    warnings.warn(f"{old} is now {new}.", MovedWarning, stacklevel=stacklevel)


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def _look_up(module: str, name: str) -> object:
    """What `module.name` meant in an earlier release."""
    if name in NAMES.get(module, {}):
        home, _, new_name = NAMES[module][name].rpartition(".")
    elif f"{module}.{name}" in MODULES:
        return importlib.import_module(f"{module}.{name}")
    elif module in MODULES and not name.startswith("__"):
        home, new_name = MODULES[module], name
    else:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    found = getattr(importlib.import_module(home), new_name)
    warn(f"{module}.{name}", f"{home}.{new_name}", stacklevel=4)
    return found


def _serve_old_names(module: ModuleType) -> None:
    """Gives the module a `__getattr__`, which Python calls only for a name that the module lacks."""

    def old_name(name: str) -> object:
        return _look_up(module.__name__, name)

    module.__getattr__ = old_name  # type: ignore[method-assign]


class _MovedModuleLoader(Loader):
    """Makes an empty module at the old path, which passes every name on to the new one."""

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        names = [*dir(importlib.import_module(MODULES[old])), *NAMES.get(old, ())]
        # This makes `from old import *` work.
        module.__all__ = [name for name in names if not name.startswith("_")]  # type: ignore[attr-defined]
        _serve_old_names(module)


class _RenamesLoader(SourceFileLoader):
    """Loads a module that is still where it was, but has lost or renamed some of its names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _serve_old_names(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            is_package = any(old.startswith(f"{fullname}.") for old in MODULES)
            return ModuleSpec(fullname, _MovedModuleLoader(), is_package=is_package)
        if fullname in NAMES and (spec := PathFinder.find_spec(fullname, path)) and spec.origin:
            spec.loader = _RenamesLoader(fullname, spec.origin)
            return spec
        return None
