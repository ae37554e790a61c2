"""What can be wrong with a character, and the step of its making where that is fixed."""

from enum import StrEnum
from typing import Literal, NamedTuple, get_args

Step = Literal[
    "identity",
    "priorities",
    "attributes",
    "school",
    "skills",
    "kensai-kami",
    "advantages",
    "regiment",
    "mech",
    "kit",
    "career",
]
STEPS: tuple[Step, ...] = get_args(Step)


class Code(StrEnum):
    """The kinds of problem. The values are in JSON output and in stored waivers, so they never change."""

    ADVANTAGES_BANNED = "advantages.banned"
    ADVANTAGES_DETAIL = "advantages.detail"
    ADVANTAGES_LEVEL = "advantages.level"
    ADVANTAGES_NEEDED = "advantages.needed"
    ADVANTAGES_OVERSPENT = "advantages.overspent"
    ADVANTAGES_RACE = "advantages.race"
    ADVANTAGES_REPEATED = "advantages.repeated"
    ADVANTAGES_SKILL = "advantages.skill"
    ADVANTAGES_UNSPENT = "advantages.unspent"
    ADVANTAGES_UNUSED = "advantages.unused"
    ATTRIBUTES_HIGH = "attributes.high"
    ATTRIBUTES_LOW = "attributes.low"
    ATTRIBUTES_MECHWARRIOR = "attributes.mechwarrior"
    ATTRIBUTES_MISSING = "attributes.missing"
    ATTRIBUTES_OVERSPENT = "attributes.overspent"
    ATTRIBUTES_UNSPENT = "attributes.unspent"
    CAREER_DATE = "career.date"
    CAREER_ENTRY = "career.entry"
    CREATION_FIGURE = "creation.figure"
    CREATION_NOT_RECORDED = "creation.not-recorded"
    CREATION_UNUSED = "creation.unused"
    ENTRANCE_NEXT = "entrance.next"
    ENTRANCE_NO_REJECTION = "entrance.no-rejection"
    ENTRANCE_REJECTED = "entrance.rejected"
    ENTRANCE_REPEATED = "entrance.repeated"
    ENTRANCE_UNROLLED = "entrance.unrolled"
    FACTION_KENSAI_KAMI = "faction.kensai-kami"
    FACTION_RACE = "faction.race"
    FACTION_RANK = "faction.rank"
    FACTION_REGIMENT = "faction.regiment"
    FACTION_SCHOOL = "faction.school"
    KENSAI_KAMI_ROLL = "kensai-kami.roll"
    KENSAI_KAMI_SKILLS = "kensai-kami.skills"
    KENSAI_KAMI_UNROLLED = "kensai-kami.unrolled"
    KIT_MONEY = "kit.money"
    KIT_UNPRICED = "kit.unpriced"
    MECH_CHOICE = "mech.choice"
    MECH_COLUMN = "mech.column"
    MECH_UNKNOWN = "mech.unknown"
    MECH_UNROLLED = "mech.unrolled"
    MECH_UNTRAINED = "mech.untrained"
    MECH_WEIGHT = "mech.weight"
    NAME_BANNED = "name.banned"
    NAME_MISSING = "name.missing"
    NAME_UNKNOWN = "name.unknown"
    OPTION_CLOSED = "option.closed"
    PACKAGE_RACE = "package.race"
    PLEDGE_NONE = "pledge.none"
    PLEDGE_SCHOOL = "pledge.school"
    PRIORITIES_MISSING = "priorities.missing"
    PRIORITIES_OVERSPENT = "priorities.overspent"
    PRIORITIES_REPEATED = "priorities.repeated"
    PRIORITIES_UNSPENT = "priorities.unspent"
    RACE_PRIORITY = "race.priority"
    RANK_UNKNOWN = "rank.unknown"
    REGIMENT_DRILL = "regiment.drill"
    REGIMENT_MENTOR = "regiment.mentor"
    REGIMENT_SCHOOL = "regiment.school"
    SCHOOL_MISSING = "school.missing"
    SCHOOL_MOS = "school.mos"
    SCHOOL_PACKAGE = "school.package"
    SCHOOL_RACE = "school.race"
    SCHOOL_TOUR = "school.tour"
    SKILLS_ABOVE_LRN = "skills.above-lrn"
    SKILLS_BONUS_RAISED = "skills.bonus-raised"
    SKILLS_BOOST_CAP = "skills.boost-cap"
    SKILLS_BOOST_UNUSED = "skills.boost-unused"
    SKILLS_BOUGHT_BELOW = "skills.bought-below"
    SKILLS_ELECTIVE_CAP = "skills.elective-cap"
    SKILLS_FIXED = "skills.fixed"
    SKILLS_MINIMUM = "skills.minimum"
    SKILLS_MUST_BUY = "skills.must-buy"
    SKILLS_NOT_LISTED = "skills.not-listed"
    SKILLS_NOT_OFFERED = "skills.not-offered"
    SKILLS_OVERSPENT = "skills.overspent"
    SKILLS_REQUIRED = "skills.required"
    SKILLS_REQUIRED_FIRST = "skills.required-first"
    SKILLS_SECOND_CAP = "skills.second-cap"
    SKILLS_SLOTS = "skills.slots"
    SKILLS_TARGET = "skills.target"
    SKILLS_TWICE = "skills.twice"
    SKILLS_UNFILLED = "skills.unfilled"
    SKILLS_UNREACHABLE = "skills.unreachable"
    SKILLS_UNSPENT = "skills.unspent"
    WISH_UNMET = "wish.unmet"


class Problem(NamedTuple):
    code: Code
    step: Step
    subject: str
    cause: str
    hint: str = ""
    pending: bool = False
    """True for what is only not done yet: further choices can fix it without taking any back."""

    @property
    def message(self) -> str:
        return f"{self.cause} {self.hint}".strip()

    @property
    def can_be_waived(self) -> bool:
        """What is simply not there yet breaks no rule that a gamemaster could set aside."""
        return not self.code.endswith((".missing", ".unfilled"))
