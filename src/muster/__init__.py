"""Muster: characters for MechWarrior, Second Edition, by Field Manual: Draconis Combine.

The names in `__all__` are the whole Python API; docs/architecture.md says what each promises.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "2.0.0"
__all__ = ["Dice", "MusterError", "Wishes", "complete", "evaluate", "load_rules", "options", "read_build"]

if TYPE_CHECKING:
    from muster.api import Dice, MusterError, Wishes, complete, evaluate, load_rules, options, read_build
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'muster' has no attribute {name!r}")
        return getattr(import_module("muster.api"), name)
