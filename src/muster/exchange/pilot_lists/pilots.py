"""What a unit list and a table both say of a pilot, and how their text is read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from muster.character.model.build import External
from muster.character.model.character import Wounds
from muster.character.model.log import Status
from muster.errors import InputError
from muster.forces.npc import id_from
from muster.rules.book import Rules
from muster.rules.machines.base import Motion
from muster.rules.schema.base import LONGEST_NAME, Arm
from muster.search import squash
from muster.text import REFUSED, first_few_listed, without_invisibles

MOST_PILOTS = 2_000
_LONGEST_QUOTE = 40
_MOST_NAMED = 12


class Unreadable(Exception):
    """Why one pilot cannot be taken. The rest of the file can."""


class Design(NamedTuple):
    """A machine as a list names it.

    `name` is the rules' own for a design that they have. Any other keeps its chassis and model as spelt.
    """

    name: str
    chassis: str = ""
    model: str = ""
    arm: Arm | None = None
    """Of one that the rules lack, if it is no 'Mech."""
    motion: Motion | None = None


class UnitPath(NamedTuple):
    """The names of the units that a pilot is in. Any may be empty."""

    force: str = ""
    battalion: str = ""
    company: str = ""
    lance: str = ""


@dataclass(eq=False)
class ListedPilot:
    where: str
    name: str
    gunnery: int
    piloting: int
    design: Design | None = None
    callsign: str = ""
    rank: str = ""
    gender: str = ""
    faction: str = ""
    is_clan_born: bool = False
    edge: int | None = None
    is_edge_implied: bool = False
    """A unit list that gives no Edge means 0, or else that its game was played without Edge."""
    notes: str = ""
    hits: int = 0
    wounds: Wounds = field(default_factory=Wounds)
    kills: int = 0
    """In a battle's record those of that battle, and in a table all of them."""
    fought: bool = False
    """They are in the record of a battle."""
    status: Status = "active"
    lost_mech: bool = False
    is_salvage: bool = False
    """Their machine was left on the field."""
    dead_troopers: frozenset[int] = frozenset()
    """In a squad, counting from 1."""
    commands: bool = False
    unit: UnitPath | None = None
    names_a_force: bool = False
    """If not, any force that they are in is called after the file."""
    external: External = field(default_factory=External)
    export_mark: str = ""
    """Tells which of Muster's own unit lists this is. MegaMek drops it."""
    news_id: str = ""
    """The same for this pilot whenever this list is read, and for nobody else. Log entries take their ids from it."""
    list_id: str = ""
    """The same for everyone in this list, whenever it is read."""
    own_news_id: str = ""
    """It stays the same when only another pilot's hits or status are corrected."""

    @property
    def named_force(self) -> str:
        return self.unit.force if self.unit and self.names_a_force else ""

    def entry_id(self, kind: str) -> str:
        return id_from([self.news_id, kind])


@dataclass
class PilotList:
    origin: str
    title: str
    """The file's, which names the force of those whom the list puts in none."""
    pilots: list[ListedPilot] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    damage: list[object] = field(default_factory=list)
    """What it says of its machines' state, which tells one battle from another with the same casualties."""

    def add(self, pilot: ListedPilot) -> None:
        if len(self.pilots) == MOST_PILOTS:
            raise self.too_many()
        self.pilots.append(pilot)

    def too_many(self) -> InputError:
        return InputError(f"{self.origin} is over the limit of {MOST_PILOTS:,} pilots.", "Split it.")

    def remark(self, where: str, text: str) -> None:
        self.remarks.append(f"{self.origin}, {where}: {text}" if where else f"{self.origin}: {text}")

    def skip(self, where: str, who: str, reason: object) -> None:
        self.remark(where, f"{quoted(who)} is skipped: {reason}." if who else f"Skipped: {reason}.")


def one_line(text: str) -> str:
    """Remove line breaks, runs of spaces and invisible characters."""
    return " ".join(re.sub(f"[{REFUSED}]", "", without_invisibles(text)).split())


def quoted(text: str) -> str:
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"


def short_text(label: str, text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise Unreadable(f"the {label} is over the limit of {LONGEST_NAME} letters")
    return text


def whole_number(label: str, text: str, most: int) -> int:
    """Read a number from a cell. A target may be written 4+, and a spreadsheet may have made it 4.0."""
    if not text:
        raise Unreadable(f"it has no {label}")
    found = re.fullmatch(r"\+?(\d{1,6})(?:[.,]0{1,2})? ?\+?", text)
    if found is None or int(found[1]) > most:
        raise Unreadable(f"{label} should be a whole number from 0 to {most:,}, not {quoted(text)}")
    return int(found[1])


def foreign_design(chassis: str, model: str) -> Design:
    return Design(short_text("design's name", f"{chassis} {model}".strip()), chassis, model)


def is_same_design(one: str, other: str, rules: Rules) -> bool:
    """By name, or by what the rules know of the two: a Kage comes back from MegaMek under its full name."""
    return squash(one) == squash(other) or rules.machines[one].is_same_design(rules.machines.by_any_name(other))


def mention_few(names: Iterable[object]) -> str:
    return first_few_listed(names, _MOST_NAMED)
