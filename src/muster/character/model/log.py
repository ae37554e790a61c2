"""The entries of a career log."""

import datetime
from typing import Annotated, Literal, get_args

from pydantic import Field

from muster.character.model.record import Cost, Id, Posting, Record
from muster.rules.schema import Attribute, Count, Level, Line, MachineName, Money, Name, RankName, SkillName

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


class Buy(Dated):
    """With no price, at the catalogue's. At 0, the item was given."""

    kind: Literal["buy"]
    item: Name
    price: Cost | None = None


class Sell(Dated):
    kind: Literal["sell"]
    item: Name


class Promote(Dated):
    kind: Literal["promote"]
    rank: RankName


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
    """Boxes marked, on top of those that already are. Negative ones have healed."""

    kind: Literal["wounds"]
    lethal: Boxes = 0
    bruise: Boxes = 0


class Recovery(Dated):
    """From every injury and wound."""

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
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return datetime.date(min(year, datetime.MAXYEAR), month + 1, min(day.day, 28))
