"""Setting a stored character's figures and details, and storing a character who is copied from paper."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from muster.character.career import as_found_by
from muster.character.engine.evaluate import evaluate
from muster.character.engine.figures import all_boxes
from muster.character.engine.set_figures import (
    PrintedAdvantage,
    check_figures,
    figures_named,
    one_by_one,
    read_advantage,
    set_figures,
    would_change,
)
from muster.character.life.grammar import pronouns
from muster.character.model.build import AsWritten, Build
from muster.character.model.character import Character
from muster.character.model.log import LogEntry, SetFigures, is_late
from muster.character.model.reading import ATTRIBUTE_NAMES
from muster.character.model.record import new_id
from muster.character.tuning import level_for_target
from muster.errors import InputError, MusterError
from muster.rules.book import Rules
from muster.rules.schema.base import Line, Name
from muster.search import words
from muster.session.careers import Recorded, record_in, with_new_entry
from muster.session.characters import edited, load_to_change, put, refuse_unreadable
from muster.session.results import DatedRequest, skill_meant
from muster.session.session import Session
from muster.text import listed

_SETTING = re.compile(r"(.*\S)\s*=\s*([-−]?\d{1,9})\s*(\+?)\s*")
Key = TypeVar("Key", bound=str)


class SetRequest(DatedRequest):
    """Figures as a user types them: "blade=5", "gunnery=2+", "cha=4", "Contact 2 (ISF)"."""

    skills: tuple[Name, ...] = ()
    attributes: tuple[Name, ...] = ()
    advantages: tuple[Name, ...] = ()
    dropped_advantages: tuple[Name, ...] = ()
    edge: int | None = None
    mech: Line = ""


def entries_for(character: Character, request: SetRequest) -> list[LogEntry]:
    """An entry for each figure. Raises `InputError` for any that cannot be, with the nearest that can."""
    rules, dated = character.rules, SetFigures(kind="set", date=request.date, note=request.note)
    then = as_found_by(character, dated)
    attributes = _settings(request.attributes, ATTRIBUTE_NAMES.require, "cha=4")
    if targets := [name for name, (_, is_target) in attributes.items() if is_target]:
        raise InputError(f"{targets[0]} is set by its value, not by a target.", "Leave out the +.")
    figures = dated.replace(
        attributes={name.lower(): value for name, (value, _) in attributes.items()},
        mech=rules.machines.require(request.mech).name if request.mech else None,
    )
    # A target, and whose Gunnery is meant, go by the attributes and the machine that are set with them.
    tuned = evaluate(then.build, rules)
    set_figures(tuned, figures, "set")
    skills = _settings(request.skills, lambda typed: skill_meant(tuned, typed), "blade=5 for a level, or blade=2+")
    figures = figures.replace(
        skills={
            skill: level_for_target(tuned, skill, number) if is_target else number
            for skill, (number, is_target) in skills.items()
        },
        dropped_advantages=[_advantage_to_drop(then, text) for text in request.dropped_advantages],
        advantages=[str(read_advantage(text, rules)) for text in request.advantages],
        edge=request.edge,
    )
    check_figures(then, figures)
    return list(one_by_one(figures))


def _settings(texts: Iterable[str], name_of: Callable[[str], Key], example: str) -> dict[Key, tuple[int, bool]]:
    """Read each "name=number", with whether a + makes the number a target."""
    found: dict[Key, tuple[int, bool]] = {}
    for text in texts:
        parts = _SETTING.fullmatch(text)
        if parts is None:
            raise InputError(f"{text[:80]!r} is not a name and a whole number.", f"Give it as in {example}.")
        name, setting = name_of(parts[1]), (int(parts[2].replace("−", "-")), bool(parts[3]))
        if found.setdefault(name, setting) != setting:
            raise InputError(f"{name} is set twice.", "Keep one.")
    return found


def _advantage_to_drop(character: Character, text: str) -> str:
    """Its name alone will do, if the character has only one of that name."""
    name, printed = character.build.name, PrintedAdvantage.read(text, character.rules)
    character.rules.advantages.names.require(printed.name)
    fitting = list(filter(printed.means, character.advantages))
    if not (fitting or printed.detail):
        fitting = [held for held in character.advantages if held.name == printed.name]
    if len(fitting) > 1:
        raise InputError(f"{name} has more than one {printed.name}.", f"Choose {listed(map(str, fitting))}.")
    if not fitting:
        held = listed(map(str, character.advantages))
        raise InputError(
            f"{name} does not have {text[:80]!r}.", f"Choose {held}." if held else "There is none to drop."
        )
    return str(fitting[0])


def tune(
    session: Session, seen: Character, build: Build, entries: Sequence[LogEntry], *, yes: bool = False
) -> Recorded:
    """Store what differs between `seen` and `build`, and add the entries to the log: all of it, or none."""
    with session.transaction() as contents:
        character = edited(load_to_change(session, contents, seen.build.id), seen.build, build)
        put(contents, [character])
        (recorded,) = record_in(session, contents, [(seen, entries)], yes=yes)
        _refuse_if_overtaken(seen, entries, recorded.character)
        if all_boxes(seen) > seen.wounds.boxes >= all_boxes(recorded.character):
            contents.notices.append(f"At that BLD, {character.build.name}'s wounds fill the condition monitor.")
        if _has_old_pronouns(seen.build, character.build):
            contents.notices.append(f"{character.build.name}'s story still has the old pronouns. Rewrite it too.")
    return recorded


def _refuse_if_overtaken(seen: Character, entries: Sequence[LogEntry], after: Character) -> None:
    """A figure that is set on an earlier day may be changed again by the entries that follow it."""
    for entry in entries:
        if isinstance(entry, SetFigures) and is_late(seen.build.log, entry) and would_change(after, entry):
            figure = listed(figures_named(entry, after.rules), "and")
            cause = f"{after.build.name}'s log changes {figure} again after {entry.date}, so it would not stay as set."
            raise MusterError(cause, f"Set it on {seen.date}, or take the later entry back. Nothing was changed.")


def _has_old_pronouns(before: Build, after: Build) -> bool:
    old, new = pronouns(before.gender), pronouns(after.gender)
    return old != new and before.story == after.story and bool({old["they"], old["their"]} & set(words(after.story)))


def blank_paper(session: Session) -> Character:
    """A character to copy a paper sheet into."""
    rules, today = session.rules, session.roster.read().date
    written = AsWritten(edge=rules.starting.edge)
    return evaluate(Build(id=new_id(), start_date=today, as_written=written, house_rules=rules.house), rules)


def add_from_paper(session: Session, build: Build, rules: Rules, entries: Sequence[LogEntry]) -> Character:
    """Store a new character. `entries` bring what the paper has that `[as_written]` does not, such as C-bills."""
    character = evaluate(build, rules)
    refuse_unreadable(character)
    with session.transaction() as contents:
        for entry in entries:
            character = with_new_entry(contents, character, entry)
        put(contents, [character])
    return character
