"""Tells the gamemaster what house rules, a new edition of them, or an imported character's file change."""

from collections.abc import Iterator
from typing import Any

from muster.character.engine.evaluate import evaluate
from muster.character.model.character import Character
from muster.character.model.problems import Code
from muster.rules.book import HouseRules, Rules
from muster.rules.data_files import overlay
from muster.rules.house import built_in_tables
from muster.text import first_few

_MOST_NAMED = 6


def describe_edition(old: dict[str, Any], new: dict[str, Any]) -> str:
    return "; ".join(first_few(_changes(old, new, ()), _MOST_NAMED))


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


def remarks_on(character: Character, given_rules: Rules) -> Iterator[str]:
    name, house = character.build.name, character.rules.house
    if house and house != given_rules.house:
        plain = evaluate(character.build, given_rules)
        without = f"Without the house rules {house.name}, {name} would"
        if differences := _differences(plain, character):
            yield f"{without} have {'; '.join(differences)}."
        yield from (
            f"{without} break a rule: {each.cause}" for each in plain.problems if each not in character.problems
        )
    for waiver in character.build.waivers:
        allowed = " ".join(problem.cause for problem, used in character.waived if used == waiver)
        effect = f"which allows this: {allowed}" if allowed else "which allows nothing at present."
        yield f"{name} brings a waiver of {waiver.code}{f' ({waiver.note})' if waiver.note else ''}, {effect}"
    for problem in character.problems:
        yield f"{name} breaks a rule, and is marked so: {problem.message}"
    for advice in character.advice:
        if advice.code.endswith(".unknown") or advice.code == Code.CREATION_UNUSED:
            yield f"{name}: {advice.cause}"


def _differences(plain: Character, favoured: Character) -> list[str]:
    def figures(character: Character) -> dict[str, object]:
        return {
            **{name.upper(): value for name, value in character.attributes.items()},
            **{skill: f"{character.target(skill)}+" for skill in sorted({*plain.levels, *favoured.levels})},
            "Edge": character.edge,
            "Adventure Points": character.adventure_points,
            "C-bills": character.cbills,
            "machine": character.mech or "none",
        }

    now = figures(favoured)
    return [f"{label} {value}, not {now[label]}" for label, value in figures(plain).items() if value != now[label]]
