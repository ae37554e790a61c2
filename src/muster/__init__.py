"""Muster: characters for MechWarrior, Second Edition, by Field Manual: Draconis Combine.

The names in `__all__` are the whole Python API; docs/architecture.md says what each promises.
They load on first use, so that the command line starts quickly.
"""

__version__ = "2.0.0"

_HOMES = {
    "Dice": "muster.dice",
    "MusterError": "muster.errors",
    "Wishes": "muster.character.model.wishes",
    "complete": "muster.character.solver.complete",
    "evaluate": "muster.character.evaluation.evaluate",
    "load_rules": "muster.rules.house",
    "options": "muster.character.choices.options",
    "read_build": "muster.character.model.reading",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'muster' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES[name]), name)
