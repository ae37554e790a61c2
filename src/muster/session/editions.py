"""Says what a new edition of house rules changes."""

from collections.abc import Iterator
from typing import Any

_MOST_NAMED = 6


def describe_edition(old: dict[str, Any], new: dict[str, Any]) -> str:
    changes = list(_changes(old, new, ()))
    if len(changes) > _MOST_NAMED:
        changes[_MOST_NAMED:] = [f"and {len(changes) - _MOST_NAMED} more"]
    return "; ".join(changes)


def _changes(old: Any, new: Any, place: tuple[str, ...]) -> Iterator[str]:
    if old == new:
        return
    key = ".".join(place)
    is_whole_table = len(place) == 1 and isinstance(old or new, dict)
    if is_whole_table or (isinstance(old, dict) and isinstance(new, dict)):
        old, new = old or {}, new or {}
        for inner in old | new:
            yield from _changes(old.get(inner), new.get(inner), (*place, inner))
    elif new is None:
        yield f"{key} is dropped"
    elif isinstance(new, dict | list):
        yield f"{key} is {'added' if old is None else 'changed'}"
    elif old is None:
        yield f"{key} is {new}"
    else:
        yield f"{key} was {old}, and is {new}"
