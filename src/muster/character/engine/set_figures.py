"""Figures that are given outright: by the gamemaster in the log, or as written on a paper sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from muster.character.engine.advantages import money_of
from muster.character.model.character import Character, HeldAdvantage, Part
from muster.character.model.log import SetFigures
from muster.character.model.reading import detail_names
from muster.errors import InputError
from muster.rules.book import Rules
from muster.search import Index, squash
from muster.text import counted

MOST_EDGE = 20
_HIGHEST = 9
"""One past the rules' highest attribute and level, which lets Gunnery 0 stand beside a trained Piloting 8."""
_Held = HeldAdvantage | None
_PRINTED_ADVANTAGE = re.compile(r"([^(:]*?)\s*(\d{1,9})?\s*(?:\((.*)\)|:(.*))?")


def attribute_range(character: Character) -> range:
    return range(1, max(_HIGHEST, *character.highest.values()) + 1)


def level_range(rules: Rules) -> range:
    return range(max(_HIGHEST, rules.advancement.highest_level) + 1)


def require_within(label: str, value: int, allowed: range) -> None:
    if value not in allowed:
        nearest = min(max(value, allowed[0]), allowed[-1])
        raise InputError(f"{label} runs from {allowed[0]} to {allowed[-1]}, not {value}.", f"The nearest is {nearest}.")


class PrintedAdvantage(NamedTuple):
    """An advantage as sheets print it: "Toughness", "Contact 2 (ISF)", "Title (Baron)"."""

    name: str
    level: int | None = None
    detail: str = ""

    @classmethod
    def read(cls, text: str, rules: Rules) -> "PrintedAdvantage":
        """Take the text apart. A name that the rules lack is kept as typed."""
        names, parts = rules.advantages.names, _PRINTED_ADVANTAGE.fullmatch(text.strip())
        if parts is None or names.exact(text):
            return cls(names.find_or_keep(text))
        name, level, detail = parts[1], parts[2], (parts[3] or parts[4] or "").strip()
        return cls(names.find_or_keep(name), int(level) if level else None, detail)

    def means(self, held: HeldAdvantage) -> bool:
        """Whether it is this advantage, at whatever level."""
        return held.name == self.name and (held.rule.detail is None or squash(held.detail) == squash(self.detail))


def read_advantage(text: str, rules: Rules) -> HeldAdvantage:
    """The advantage that some text means. Raises `InputError` if there can be none such."""
    name, level, detail = PrintedAdvantage.read(text, rules)
    rule = rules.advantages[rules.advantages.names.require(name)]
    if rule.level_names and detail:
        named = rule.level_names.index(Index(name.lower(), rule.level_names).require(detail)) + 1
        if level not in (None, named):
            raise InputError(f"{name} ({detail}) is level {named}, not {level}.", "Leave out the one or the other.")
        level, detail = named, ""
    if level is not None and rule.levels is None:
        raise InputError(f"{name} has no levels.", "Leave out the number.")
    require_within(name, 1 if level is None else level, range(1, (rule.levels or 1) + 1))
    if rule.detail not in (None, "subject") and not detail:
        example = "Blade" if rule.detail == "skill" else "REF"
        raise InputError(f"{name} does not name its {rule.detail}.", f'Give it as in "{name} ({example})".')
    if rule.detail:
        names = detail_names(rule, rules)
        detail = names.find_or_keep(detail) if rule.detail == "subject" else names.require(detail)
    return HeldAdvantage(name, rule, level or 1, detail)


def held_as(character: Character, text: str) -> HeldAdvantage | None:
    printed = PrintedAdvantage.read(text, character.rules)
    return next(filter(printed.means, character.advantages), None)


def figures_named(figures: SetFigures, rules: Rules) -> Iterator[str]:
    """What an entry sets, whatever it sets it to: "CHA", "Blade", "Contact (ISF)"."""
    yield from (name.upper() for name in figures.attributes)
    yield from figures.skills
    for text in (*figures.advantages, *figures.dropped_advantages):
        name, _, detail = PrintedAdvantage.read(text, rules)
        has_detail = detail and name in rules.advantages and rules.advantages[name].detail
        yield f"{name} ({detail})" if has_detail else name
    if figures.edge is not None:
        yield "Edge"
    if figures.mech is not None:
        yield "the machine"


def one_by_one(figures: SetFigures) -> Iterator[SetFigures]:
    """An entry for each figure, so that each can be taken back alone. Edge follows the advantages that bring it."""
    blank = SetFigures(kind="set", date=figures.date, note=figures.note)
    yield from (blank.replace(attributes={name: value}) for name, value in figures.attributes.items())
    yield from (blank.replace(skills={skill: level}) for skill, level in figures.skills.items())
    yield from (blank.replace(dropped_advantages=[text]) for text in figures.dropped_advantages)
    yield from (blank.replace(advantages=[text]) for text in figures.advantages)
    if figures.edge is not None:
        yield blank.replace(edge=figures.edge)
    if figures.mech is not None:
        yield blank.replace(mech=figures.mech)


def check_figures(character: Character, figures: SetFigures) -> None:
    """Raise `InputError` for the first figure that cannot be, with the nearest that can."""
    for name, value in figures.attributes.items():
        require_within(name.upper(), value, attribute_range(character))
    for skill, level in figures.skills.items():
        require_within(f"A level of {skill}", level, level_range(character.rules))
    for text in figures.advantages:
        read_advantage(text, character.rules)
    require_within("Edge", figures.edge or 0, range(MOST_EDGE + 1))


def would_change(character: Character, figures: SetFigures) -> bool:
    given = (read_advantage(text, character.rules) for text in figures.advantages)
    return (
        any(value != character.attributes[name] for name, value in figures.attributes.items())
        or any(level != character.level(skill) for skill, level in figures.skills.items())
        or any(held_as(character, text) for text in figures.dropped_advantages)
        or any(str(each) != str(held_as(character, str(each))) for each in given)
        or figures.edge not in (None, character.edge)
        or figures.mech not in (None, character.mech or "")
    )


def set_figures(character: Character, figures: SetFigures, origin: str, *, with_benefits: bool = True) -> list[str]:
    """Give a character the figures, or raise `InputError` before changing any.

    With `with_benefits`, an advantage brings its Edge and money. Returns those, in words.
    """
    check_figures(character, figures)
    for name, value in figures.attributes.items():
        character.raise_attribute(name, origin, value - character.attributes[name])
    for skill, level in figures.skills.items():
        character.raise_skill(skill, origin, level - character.level(skill))
        if not level:
            del character.levels[skill]
    benefits: list[str] = []
    for old, new in _exchanges(character, figures):
        _exchange(character, old, new)
        if with_benefits:
            benefits += _benefits(character, old, new, origin)
    if figures.edge is not None:
        character.edge_parts.append(Part(origin, figures.edge - character.edge))
    if figures.mech is not None:
        character.take_machine(character.rules.machines[figures.mech] if figures.mech else None)
    return benefits


def _exchanges(character: Character, figures: SetFigures) -> Iterator[tuple[_Held, _Held]]:
    """Each advantage that goes, with any that takes its place."""
    for text in figures.dropped_advantages:
        yield held_as(character, text), None
    for text in figures.advantages:
        given = read_advantage(text, character.rules)
        yield held_as(character, str(given)), given


def _exchange(character: Character, old: _Held, new: _Held) -> None:
    place = character.advantages.index(old) if old else len(character.advantages)
    character.advantages[place : place + 1] = [new] if new else []
    if old and new:
        new.offered_edge = old.offered_edge
    for name in character.highest:
        for held, sign in ((old, -1), (new, 1)):
            if held and held.detail == name.upper():
                character.highest[name] += sign * held.rule.raises_highest


def _benefits(character: Character, old: _Held, new: _Held, origin: str) -> Iterator[str]:
    """Edge comes and goes with its advantage. Money only comes, since it may have been spent."""
    edge_before, edge_after = (held.edge if held else 0 for held in (old, new))
    most = max(MOST_EDGE, character.edge)
    edge = min(max(0, character.edge + edge_after - edge_before), most)
    if edge != character.edge:
        character.edge_parts.append(Part(origin, edge - character.edge))
        yield f"Edge is now {character.edge}"
    had, has = (money_of(held) if held else (0, 0) for held in (old, new))
    cbills, allowance = (max(0, after - before) for before, after in zip(had, has, strict=True))
    character.cbills += cbills
    character.equipment_cbills += allowance
    if cbills or allowance:
        yield f"it brings {counted(cbills + allowance, 'C-bill')}"
    elif sum(has) < sum(had):
        yield "the money stays"
