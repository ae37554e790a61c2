"""The entries of a career log."""

import datetime
from typing import Annotated, Literal

from pydantic import Field

from muster.character.model.record import Posting, Record
from muster.rules.schema import Attribute, Count, Level, Line, MachineName, Money, RankName, SkillName

LONGEST_LOG = 5000
# Not a rule: the year that the Field Manual's newest ship enters service.
FIRST_DAY = datetime.date(3059, 1, 1)
Months = Annotated[int, Field(ge=1, le=1200)]


class Dated(Record):
    date: datetime.date | None = None
    note: Line = ""


class Award(Dated):
    """As the gamemaster gave it, before any regiment's multiplier."""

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


class Promote(Dated):
    kind: Literal["promote"]
    rank: RankName


class Transfer(Posting, Dated):
    kind: Literal["transfer"]


class ChangeMech(Dated):
    kind: Literal["mech"]
    design: MachineName


class AttendKensaiKami(Dated):
    kind: Literal["kensai-kami"]


class ScenarioPlayed(Dated):
    kind: Literal["scenario"]
    victory_points: Count = 0
    kills: Count = 0
    assists: Count = 0


class Injury(Dated):
    kind: Literal["injury"]


class Recovery(Dated):
    kind: Literal["recovery"]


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
    | Promote
    | Transfer
    | ChangeMech
    | AttendKensaiKami
    | ScenarioPlayed
    | Injury
    | Recovery
    | YearsOfService
    | ModernPromotion
    | ArminasPoint,
    Field(discriminator="kind"),
]


def months_later(day: datetime.date, months: int) -> datetime.date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return datetime.date(min(year, datetime.MAXYEAR), month + 1, min(day.day, 28))
