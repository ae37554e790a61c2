"""The entries of a career log, and the day on which each falls."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, get_args

from dateutil.relativedelta import relativedelta
from pydantic import Field

from muster.character.model.record import LONGEST_LIST, Cost, Faces, Figures, Id, Posting, Record
from muster.rules.machines.base import Motion
from muster.rules.schema.base import Arm, Attribute, Count, Level, Line, MachineName, Money, Name, SkillName
from muster.text import counted

LONGEST_LOG = 5000
# Not a rule: the year that the Field Manual's newest ship enters service.
FIRST_DAY = datetime.date(3059, 1, 1)
# A campaign may begin in any era of the Successor States. A day before that is the real world's, typed by habit.
EARLIEST_START = datetime.date(2780, 1, 1)
Months = Annotated[int, Field(ge=1, le=1200)]
Boxes = Annotated[int, Field(ge=-999, le=999)]
Status = Literal["active", "killed", "captured", "retired"]
STATUSES: tuple[Status, ...] = get_args(Status)


class Dated(Record):
    id: Id = ""
    """Tells two like entries apart when logs are merged. Format 1 has none."""
    date: datetime.date | None = None
    note: Line = ""
    taken_back: bool = False
    """It stays in the log with no effect, so that it can be put back, and so that a merge does not bring it again."""
    put_back: Count = 0
    """How often a take-back was undone. Of two copies of the entry, this tells which is the later."""


class Award(Dated):
    """An award as the gamemaster gave it, before any regiment's multiplier."""

    kind: Literal["award"]
    skill: SkillName | None = None
    skill_points: Count = 0
    adventure_points: Count = 0


class MonthsPass(Dated):
    kind: Literal["months"]
    months: Months


class Study(Dated):
    """Places Skill Points that passing months have earned."""

    kind: Literal["study"]
    skill: SkillName
    skill_points: Count


class Improve(Dated):
    kind: Literal["improve"]
    skill: SkillName


class RaiseEdge(Dated):
    kind: Literal["edge"]


class RaiseAttribute(Dated):
    kind: Literal["attribute"]
    attribute: Attribute
    adventure_points: Count


class SetFigures(Figures, Dated):
    """Figures that the gamemaster set, at no cost."""

    kind: Literal["set"]
    dropped_advantages: Annotated[tuple[Name, ...], Field(max_length=LONGEST_LIST)] = ()


class Cbills(Dated):
    kind: Literal["cbills"]
    amount: Money


class Buy(Dated):
    """A purchase. With no price it is at the catalogue's, and at 0 the item was given."""

    kind: Literal["buy"]
    item: Name
    price: Cost | None = None


class Sell(Dated):
    kind: Literal["sell"]
    item: Name


class Promote(Dated):
    kind: Literal["promote"]
    rank: Line


class Transfer(Posting, Dated):
    kind: Literal["transfer"]


class ChangeMech(Dated):
    kind: Literal["mech"]
    design: MachineName
    # How MegaMek spelt a design that Muster lacks, so that it is exported unchanged.
    chassis: Line = ""
    model: Line = ""
    arm: Arm | None = None
    motion: Motion | None = None
    # For a design that was rolled: the dice as they fell, and where they were read.
    dice: Faces = ()
    d1000: Annotated[int, Field(ge=1, le=1000)] | None = None
    table: Line = ""

    @property
    def roll(self) -> str:
        """The dice in words. Empty for a design that was named."""
        return f"{self.d1000} of 1,000" if self.d1000 else " + ".join(map(str, self.dice))


class LoseMech(Dated):
    kind: Literal["mech-lost"]


class AttendKensaiKami(Dated):
    kind: Literal["kensai-kami"]


class ScenarioPlayed(Dated):
    kind: Literal["scenario"]
    victory_points: Count = 0
    kills: Count = 0
    assists: Count = 0
    scenario: Id = ""
    """The id of the stored scenario, if it was one."""
    title: Line = ""
    on_foot: bool = False

    @property
    def tallies(self) -> list[str]:
        """What it counts, in words."""
        counts = {"Victory Point": self.victory_points, "kill": self.kills, "assist": self.assists}
        return [counted(number, noun) for noun, number in counts.items() if number]


class Injury(Dated):
    kind: Literal["injury"]


class Wounded(Dated):
    """Wounds taken: boxes marked, on top of those that already are. Negative ones have healed."""

    kind: Literal["wounds"]
    lethal: Boxes = 0
    bruise: Boxes = 0


class Recovery(Dated):
    """A recovery from every injury and wound."""

    kind: Literal["recovery"]


class ChangeStatus(Dated):
    kind: Literal["status"]
    status: Status


class YearsOfService(Dated):
    """Years in one line: the months, the Adventure Points that they brought, and the levels reached with both."""

    kind: Literal["service"]
    months: Months
    adventure_points: Count = 0
    levels: dict[SkillName, Level] = {}


class ModernPromotion(Dated):
    kind: Literal["modern-promotion"]


class ArminasPoint(Dated):
    kind: Literal["arminas-point"]
    skill: Literal["gunnery", "piloting"]


LogEntry = Annotated[
    Award
    | MonthsPass
    | Study
    | Improve
    | RaiseEdge
    | RaiseAttribute
    | SetFigures
    | Cbills
    | Buy
    | Sell
    | Promote
    | Transfer
    | ChangeMech
    | LoseMech
    | AttendKensaiKami
    | ScenarioPlayed
    | Injury
    | Wounded
    | Recovery
    | ChangeStatus
    | YearsOfService
    | ModernPromotion
    | ArminasPoint,
    Field(discriminator="kind"),
]


def months_later(day: datetime.date, months: int) -> datetime.date:
    try:
        return day + relativedelta(months=months)
    except ValueError:  # Past the calendar's first or last year.
        return datetime.date.max if months > 0 else datetime.date.min


class Moment(NamedTuple):
    day: datetime.date
    """On which the entry falls."""
    reached: datetime.date
    """The character's present day afterwards, on which an undated entry falls."""
    is_late: bool = False
    """The character had passed that day already."""
    runs_backwards: bool = False
    """It is dated before the entry that it follows."""


def end_of(entry: LogEntry, day: datetime.date) -> datetime.date:
    return months_later(day, entry.months) if isinstance(entry, MonthsPass | YearsOfService) else day


def months_before(day: datetime.date, months: int) -> datetime.date:
    return day - relativedelta(months=min(months, 12 * (day.year - 1)))


def moments(entries: Iterable[LogEntry]) -> Iterator[Moment]:
    """When each entry falls. A late one keeps its date, but takes no later entry back with it.

    Until some date is given, the first day is only a default, and a campaign may begin before it. The end of years of
    service is no more binding: a generated veteran's run up to that default.
    """
    reached, passed, last_given = FIRST_DAY, EARLIEST_START, EARLIEST_START
    for entry in entries:
        day = entry.date or reached
        if entry.taken_back:
            yield Moment(day, reached)
            continue
        end, is_late, runs_backwards = end_of(entry, day), day < passed, day < last_given
        reached = max(reached, end) if is_late else end
        if entry.date:
            passed, last_given = max(passed, day), max(last_given, day)
        if isinstance(entry, MonthsPass):
            # Stored logs may go on from the 28th, where earlier releases ended every later day of a month.
            passed = max(passed, end.replace(day=min(end.day, 28)))
        yield Moment(day, reached, is_late, runs_backwards)


def is_late(entries: Sequence[LogEntry], entry: LogEntry) -> bool:
    *_, last = moments([*entries, entry])
    return last.is_late


def place_for(entries: Sequence[LogEntry], entry: LogEntry) -> int:
    """Where a new entry goes: after all that happened up to its date."""
    if entry.date is None:
        return len(entries)
    *earlier, own = moments([*entries, entry])
    place = len(entries)
    while place and earlier[place - 1].day > entry.date and (own.is_late or entries[place - 1].taken_back):
        place -= 1
    return place
