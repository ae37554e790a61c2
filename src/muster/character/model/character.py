"""A `Character`: every figure that follows from a build, the terms that make it up, and all its problems."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from dateutil.relativedelta import relativedelta

from muster.character.model.build import Build, Waiver
from muster.character.model.log import (
    EARLIEST_START,
    FIRST_DAY,
    ChangeStatus,
    LogEntry,
    MonthsPass,
    SetFigures,
    Status,
    YearsOfService,
    months_before,
)
from muster.character.model.problems import Code, Problem, Step
from muster.character.model.record import Posting
from muster.dice import BEST_OF_THREE, PLAIN, WORST_OF_THREE, Throw
from muster.rules.book import Rules
from muster.rules.course import Course, Curriculum
from muster.rules.machines.catalogue import Machines
from muster.rules.machines.model import Machine
from muster.rules.schema.base import ATTRIBUTES, Attribute, Characteristic, Rating, WeightClass
from muster.rules.schema.creation import Advantage, Mos, School
from muster.rules.schema.factions import Faction, Role
from muster.rules.schema.terms import SchoolTerm, Scoped, Term
from muster.rules.source import Table
from muster.search import Index

T = TypeVar("T", bound=Scoped)
Pool = Literal["attributes", "skills", "advantages"]
POOLS: tuple[Pool, ...] = get_args(Pool)
Admission = Literal["unrolled", "admitted", "washed-out", "rejected"]


class Part(NamedTuple):
    """One of the terms that add up to a figure."""

    origin: str
    amount: int


def total(parts: list[Part]) -> int:
    return sum(part.amount for part in parts)


def describe_spending(parts: list[Part]) -> str:
    return ", ".join(f"{part.amount} on {part.origin}" for part in parts)


@dataclass
class HeldAdvantage:
    """An advantage that the character has."""

    name: str
    rule: Advantage
    level: int = 1
    detail: str = ""
    cost: int = 0
    granted_by: str = ""
    offered_edge: int = 0
    """What a school adds to the Edge that it brings."""

    @property
    def edge(self) -> int:
        return self.level * self.rule.edge + self.offered_edge

    def __str__(self) -> str:
        names = self.rule.level_names
        text = f"{self.name} {self.level}" if self.rule.levels and not names else self.name
        if self.detail:
            return f"{text} ({self.detail})"
        return f"{text} ({names[self.level - 1]})" if self.level <= len(names) else text


class Possession(NamedTuple):
    """An item of the catalogue that the character has, and what was paid for it from each purse."""

    name: str
    cbills: int = 0
    allowance: int = 0

    @property
    def was_paid_for(self) -> bool:
        return bool(self.cbills or self.allowance)


class Wounds(NamedTuple):
    """The boxes marked on the condition monitor."""

    lethal: int = 0
    bruise: int = 0

    @property
    def boxes(self) -> int:
        return self.lethal + self.bruise


class Event(NamedTuple):
    """A log entry as it was replayed. One that no longer holds has a `flaw`, and no effect."""

    entry: LogEntry
    place: int
    """In the log, from 0."""
    date: datetime.date
    text: str
    flaw: str = ""

    def __str__(self) -> str:
        if self.entry.taken_back:
            return f"Taken back: {self.text}"
        return f"{self.text}. It does not hold: {self.flaw}" if self.flaw else self.text


@dataclass
class Character:
    build: Build
    rules: Rules
    problems: list[Problem] = field(default_factory=list)
    waived: list[tuple[Problem, Waiver]] = field(default_factory=list)
    advice: list[Problem] = field(default_factory=list)

    budgets: dict[Pool, int] = field(default_factory=dict)
    spending: dict[Pool, list[Part]] = field(default_factory=lambda: {pool: [] for pool in POOLS})
    attribute_parts: dict[Attribute, list[Part]] = field(default_factory=dict)
    attributes: dict[Attribute, int] = field(default_factory=dict)
    highest: dict[Attribute, int] = field(default_factory=dict)

    course: Course | None = None
    admission: Admission | None = None
    entrance_target: int | None = None
    entrance_failed: bool = False
    curriculum: Curriculum | None = None
    terms: dict[type, list[tuple[str, Any]]] = field(default_factory=dict)
    """What race, school, pledge and the Kensai Kami require and give, by kind, each with its origin."""

    skill_parts: dict[str, list[Part]] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)
    starting_levels: dict[str, int] = field(default_factory=dict)
    """Levels from packages, free and bonus skills."""
    bought_levels: dict[str, int] = field(default_factory=dict)
    """Levels before any increment, where the schools judge them."""
    skill_points: dict[str, int] = field(default_factory=dict)
    kensai_target: int | None = None
    kensai_kami: bool = False

    advantages: list[HeldAdvantage] = field(default_factory=list)
    edge_parts: list[Part] = field(default_factory=list)
    cbills: int = 0
    equipment_cbills: int = 0
    """What is left of Well-Equipped, which buys equipment and nothing else."""
    possessions: list[Possession] = field(default_factory=list)

    rank: str = ""
    posting: Posting = field(default_factory=Posting)
    equipment_rating: Rating = "D"
    rating_origin: str = ""
    weight_class: WeightClass | None = None
    machine: Machine | None = None
    mech_by: Literal["table", "choice", "free"] = "free"

    history: list[Event] = field(default_factory=list)
    taken_back: list[Event] = field(default_factory=list)
    date: datetime.date = FIRST_DAY
    today: datetime.date | None = None
    """The table's date, for a character who is in the roster."""
    adventure_points: int = 0
    unplaced_skill_points: int = 0
    months: int = 0
    months_in_posting: int = 0
    months_drilled: int = 0
    injuries: list[str] = field(default_factory=list)
    wounds: Wounds = field(default_factory=Wounds)
    status: Status = "active"
    kills: int = 0

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def faction(self) -> Faction:
        return self.rules.faction(self.build.faction)

    @property
    def is_clan(self) -> bool:
        race = self.rules.races.get(self.build.race)
        return race is not None and race.clan

    @property
    def role(self) -> Role | None:
        return self.rules.roles.get(self.build.role) if self.build.role else None

    @property
    def rank_names(self) -> Index:
        return self.rules.rank_names(self.build.faction, self.build.role)

    @property
    def mech(self) -> str | None:
        """The name of the machine, of whatever kind."""
        return self.machine.name if self.machine else None

    @property
    def edge(self) -> int:
        return total(self.edge_parts)

    @property
    def age(self) -> int | None:
        return None if self.build.age is None else self.build.age + self.years_since_start

    @property
    def years_since_start(self) -> int:
        """By the calendar, or by the months in the log if those come to more."""
        start, end = self.start_date, self._last_day()
        return max(self.months // 12, relativedelta(end, start).years if start and end else 0)

    @property
    def whole_log(self) -> list[Event]:
        """An event for every entry, those taken back too."""
        return sorted([*self.history, *self.taken_back], key=lambda event: event.place)

    @property
    def start_date(self) -> datetime.date | None:
        """The day from which age is counted, if any is known: the log's first date, less the months before it."""
        first = next(self._dated_events(), None)
        if self.build.start_date or first is None:
            return self.build.start_date
        earlier = (each.entry for each in self.history if each.place < first.place)
        return months_before(
            first.date, sum(each.months for each in earlier if isinstance(each, MonthsPass | YearsOfService))
        )

    def _dated_events(self) -> Iterator[Event]:
        return (event for event in self.history if event.entry.date and event.date >= EARLIEST_START)

    def _last_day(self) -> datetime.date | None:
        """The day up to which age is counted. A log with no date in it has only a default, which does not count."""
        has_dates = any(self._dated_events())
        if self.status == "killed":
            deaths = [event.date for event in self.history if isinstance(event.entry, ChangeStatus)]
            return deaths[-1] if has_dates and deaths else None
        return max(filter(None, [self.today, self.date if has_dates else None]), default=None)

    @property
    def mos(self) -> Mos | None:
        if self.course:
            return self.course.mos
        if self.build.as_written:
            return self.mos_by_skills()
        package = self.rules.packages.get(self.build.training.package or "")
        return self.rules.mos[package.mos] if package and package.mos else None

    def mos_by_skills(self) -> Mos | None:
        """For a soldier with no training on record: one whose two chief skills are held.

        That of the machine in hand comes first, then any pilot's or gunner's, and then the one that is held best.
        """
        held = [mos for mos in self.rules.mos.values() if self.level(mos.gunnery) and self.level(mos.piloting)]
        kind = self.machine.kind if self.machine else None

        def fit(mos: Mos) -> tuple[bool, bool, int]:
            levels = self.level(mos.gunnery) + self.level(mos.piloting)
            return kind is not None and mos.machine == kind, mos.gunnery.startswith("Gunnery/"), levels

        return None if self.build.role else max(held, key=fit, default=None)

    @property
    def school_id(self) -> str | None:
        """The last school that was applied to, or the one on the paper sheet."""
        if self.course:
            return self.course.school_id
        written = self.build.as_written
        return written.school if written and written.school in self.rules.schools else None

    @property
    def school(self) -> School | None:
        return self.rules.schools.get(self.school_id or "")

    @property
    def adjustments(self) -> list[Event]:
        """The entries in force that set figures."""
        return [event for event in self.history if isinstance(event.entry, SetFigures) and not event.flaw]

    @property
    def required_skills(self) -> tuple[tuple[str, ...], ...]:
        """Each as the skills of which any one will do."""
        return self.curriculum.required if self.curriculum else ()

    def unspent(self, pool: Pool) -> int:
        return self.budgets.get(pool, 0) - total(self.spending[pool])

    def characteristic(self, name: Characteristic) -> int:
        rules = self.rules.characteristics
        attributes: tuple[Attribute, ...] = getattr(rules, name)
        return rules.base - sum(self.attributes[attribute] for attribute in attributes)

    @property
    def saves(self) -> dict[Attribute, int]:
        return {name: self.rules.attribute_save(self.attributes[name]) for name in ATTRIBUTES}

    def characteristic_of(self, skill: str) -> Characteristic:
        rule = self.rules.skills.entry(skill)
        return rule.characteristic if rule else "mental"

    def level(self, skill: str) -> int:
        return self.levels.get(skill, 0)

    @property
    def skills_on_record(self) -> list[str]:
        """Those held, and those not yet learnt that have Skill Points."""
        return sorted({*self.levels, *(skill for skill, points in self.skill_points.items() if points)})

    def target(self, skill: str) -> int:
        return self.characteristic(self.characteristic_of(skill)) - self.level(skill)

    def throw(self, skill: str) -> Throw:
        if not self.level(skill):
            return WORST_OF_THREE
        gifted = any(held.rule.best_dice == "skill" and held.detail == skill for held in self.advantages)
        return BEST_OF_THREE if gifted else PLAIN

    @property
    def consciousness_throw(self) -> Throw:
        return BEST_OF_THREE if any(held.rule.best_dice == "consciousness" for held in self.advantages) else PLAIN

    def has(self, advantage: str) -> bool:
        return any(held.name == advantage for held in self.advantages)

    def regiment_terms(self, *, waiting: bool = False) -> list[Term]:
        """Those that hold where the character serves now; with `waiting`, also those that only need more time."""
        posting = self.posting
        regiment = self.rules.regiments.get(posting.regiment or "")
        if regiment is None:
            return []
        return [
            term
            for term in (*regiment.terms, *regiment.starting)
            if term.battalion in (None, posting.battalion)
            and term.company in (None, posting.company)
            and (posting.mentored or not term.mentor)
            and (waiting or self.months_in_posting >= term.after_months)
        ]

    def take_terms(self, origin: str, terms: Iterable[SchoolTerm]) -> None:
        for term in terms:
            self.terms.setdefault(type(term), []).append((origin, term))

    def terms_of(self, kind: type[T]) -> Sequence[tuple[str, T]]:
        """Every term of one kind that is in force, with its origin."""
        own, name = self.terms.get(kind, ()), self.posting.regiment or ""
        if name not in self.rules.regiments or kind not in self.rules.regiments[name].kinds:
            return own
        return [*own, *((name, term) for term in self.regiment_terms() if type(term) is kind)]

    def raise_skill(self, skill: str, origin: str, levels: int) -> None:
        self.levels[skill] = self.level(skill) + levels
        parts = self.skill_parts.setdefault(skill, [])
        earlier = parts.pop().amount if parts and parts[-1].origin == origin else 0
        parts.append(Part(origin, earlier + levels))

    def raise_attribute(self, attribute: Attribute, origin: str, change: int) -> None:
        self.attributes[attribute] = self.attributes.get(attribute, 0) + change
        self.attribute_parts.setdefault(attribute, []).append(Part(origin, change))

    def take_machine(self, machine: Machine | None) -> None:
        self.machine = machine
        if machine and machine.kind == "mech":
            self.weight_class = machine.weight_class or self.weight_class

    def earn(self, skill: str, skill_points: int) -> None:
        self.skill_points[skill] = self.skill_points.get(skill, 0) + skill_points

    def flag(self, code: Code, step: Step, subject: str, cause: str, hint: str = "", *, pending: bool = False) -> None:
        self.problems.append(Problem(code, step, subject, cause, hint, pending))

    def advise(self, code: Code, step: Step, subject: str, cause: str) -> None:
        self.advice.append(Problem(code, step, subject, cause))

    def check_name(self, table: Table[Any] | Machines, name: str, step: Step, place: str) -> bool:
        """Flag a name that the table lacks or bans. Returns whether it is there: a waiver can allow a banned thing."""
        entry = table.entry(name)
        if entry is None:
            index = table.names
            self.flag(Code.NAME_UNKNOWN, step, name, f"At {place}: {index.miss(name)}", index.suggest(name))
        elif entry.disabled:
            self.flag(Code.NAME_BANNED, step, name, f"The house rules ban the {table.noun} {name}.", "Choose another.")
        return entry is not None
