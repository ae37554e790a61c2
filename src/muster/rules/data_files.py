"""The files of `data/`."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import tomli
from pydantic import BaseModel

from muster.errors import FieldError, InputError
from muster.rules.normalize import validate

_PACKAGE = Path(str(files("muster")))
# A wheel has the data inside the package; a checkout has it at the top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1] / "data"
M = TypeVar("M", bound=BaseModel)


@cache
def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}.", "Fix the file, or install Muster again.") from None


def read_extra(name: str, model: type[M]) -> M:
    """A file of `data/extras`, which holds what only some commands need."""
    path = DATA / "extras" / name
    try:
        return validate(model, read_toml(path))
    except FieldError as error:
        raise error.within(str(path)) from None


def overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Lay changes over tables. Tables merge key by key; anything else, lists included, is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlay(base[key], value) if both_tables else value
    return merged
