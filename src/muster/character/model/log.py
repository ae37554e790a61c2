"""The entries of a career log, and the day on which each falls."""

import datetime
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, NamedTuple, get_args

from dateutil.relativedelta import relativedelta
from pydantic import Field

from muster.character.model.record import Cost, Id, Posting, Record
from muster.rules.schema.base import Attribute, Count, Level, Line, MachineName, Money, Name, SkillName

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


class LoseMech(Dated):
    kind: Literal["mech-lost"]


class AttendKensaiKami(Dated):
    kind: Literal["kensai-kami"]


class ScenarioPlayed(Dated):
    kind: Literal["scenario"]
    victory_points: Count = 0
    kills: Count = 0
    assists: Count = 0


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
    runs_backwards: bool = False


def end_of(entry: LogEntry, day: datetime.date) -> datetime.date:
    return months_later(day, entry.months) if isinstance(entry, MonthsPass | YearsOfService) else day


def moments(entries: Iterable[LogEntry]) -> Iterator[Moment]:
    """An entry that runs backwards keeps its date, but takes no later entry back with it.

    Until some date is given, the first day is only a default, and a campaign may begin before it. The end of years of
    service is no more binding: a generated veteran's run up to that default.
    """
    reached, earliest = FIRST_DAY, EARLIEST_START
    for entry in entries:
        day = entry.date or reached
        end = end_of(entry, day)
        runs_backwards = day < earliest
        reached = max(reached, end) if runs_backwards else end
        if isinstance(entry, MonthsPass):
            # Stored logs may go on from the 28th, where earlier releases ended every later day of a month.
            earliest = max(earliest, end.replace(day=min(end.day, 28)))
        elif entry.date:
            earliest = max(earliest, day)
        yield Moment(day, reached, runs_backwards)
