"""Says what house rules change, or what a new edition of them does."""

from collections.abc import Iterator
from typing import Any

from muster.rules.book import HouseRules
from muster.rules.house import built_in_tables
from muster.rules.source import overlay

_MOST_NAMED = 6


def describe_edition(old: dict[str, Any], new: dict[str, Any]) -> str:
    changes = list(_changes(old, new, ()))
    if len(changes) > _MOST_NAMED:
        changes[_MOST_NAMED:] = [f"and {len(changes) - _MOST_NAMED} more"]
    return "; ".join(changes)


def describe_house_rules(house: HouseRules) -> str:
    """Every difference from the built-in rules: one that was left out could be the one that matters."""
    built_in = built_in_tables(house)
    return "; ".join(_changes(built_in, overlay(built_in, house.rules), ())) or "they change nothing"


def _is_figures(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, int) for item in value)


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
    elif new is True and place[-1] == "disabled":
        yield f"{'.'.join(place[:-1])} is banned"
    elif isinstance(new, dict | list) and not _is_figures(new):
        yield f"{key} is {'added' if old is None else 'changed'}"
    elif old is None:
        yield f"{key} is {new}"
    else:
        yield f"{key} was {old}, and is {new}"
