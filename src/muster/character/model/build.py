"""A `Build`: one character's choices and recorded dice, table for table as in a character file."""

import datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints

from muster.character.model.log import LONGEST_LOG, LogEntry
from muster.character.model.record import LONGEST_LIST, Faces, Figures, Id, Posting, Record, TypedWeapon
from muster.rules.book import HouseRules
from muster.rules.schema.base import (
    DEFAULT_FACTION,
    DEFAULT_RACE,
    AdvantageName,
    Count,
    Experience,
    FactionId,
    Level,
    Line,
    MachineName,
    MosId,
    Name,
    PackageId,
    Prose,
    RaceName,
    Rating,
    RoleId,
    SchoolId,
    SkillName,
)
from muster.rules.schema.creation import Concept, Wish

FORMAT = 3
_MOST_ATTRIBUTES = 100
_ATTRIBUTE_NAME = r"^[A-Za-z][A-Za-z0-9_]{0,59}$"
Priority = Annotated[int, Field(ge=0, le=4)] | None
Score = Annotated[int, Field(ge=0, le=20)] | None
Levels = Annotated[dict[SkillName, Level], Field(max_length=LONGEST_LIST)]


class Priorities(Record):
    race: Priority = None
    attributes: Priority = None
    skills: Priority = None
    advantages: Priority = None
    mech: Priority = None


class Attributes(Record):
    """Attributes as bought, before race and school."""

    bld: Score = None
    ref: Score = None
    itn: Score = None
    lrn: Score = None
    cha: Score = None


class Application(Record):
    school: SchoolId
    mos: MosId
    dice: Faces = ()


class Training(Record):
    package: PackageId | None = None
    no_school: bool = False
    """The player chose to have none. Never judged."""
    cadre_tour: bool = False
    kensai_kami_dice: Faces = ()
    kensai_kami: bool = False
    applications: Annotated[tuple[Application, ...], Field(max_length=50)] = ()


class Skills(Record):
    boost: SkillName | None = None
    package: Levels = {}
    second_package: Levels = {}
    bonus: Levels = {}
    bought: Levels = {}


class Purchase(Record):
    name: AdvantageName
    points: Level | None = None
    detail: Line = ""


class Service(Posting):
    pledged: bool = False
    rating: Rating | None = None


class Assignment(Record):
    dice: Faces = ()
    column: Rating | None = None
    design: MachineName | None = None


class AsWritten(Figures):
    """A character's figures as a paper sheet has them, in place of a creation."""

    school: SchoolId | None = None


class StartingKit(Record):
    """The items of the catalogue that a character starts with, by name."""

    issued: Annotated[tuple[Name, ...], Field(max_length=LONGEST_LIST)] = ()
    bought: Annotated[tuple[Name, ...], Field(max_length=LONGEST_LIST)] = ()
    stowed: Annotated[tuple[Name, ...], Field(max_length=LONGEST_LIST)] = ()
    """Armour that is carried, not worn."""


class Roll(Record):
    """A line of the ledger of dice, which is never judged."""

    what: Line
    dice: Faces
    target: int | None = None
    how: Literal["rolled", "typed"]


class RerollPermit(Record):
    """The gamemaster's permission to roll `what` again, given when the ledger had `after_rolls` rolls."""

    what: Line
    after_rolls: Annotated[int, Field(ge=0, le=LONGEST_LOG)]


class Waiver(Record):
    code: Name
    subject: Line = ""
    note: Line = ""


class ExternalAttribute(Record):
    name: Annotated[str, StringConstraints(pattern=_ATTRIBUTE_NAME)]
    value: Prose


class External(Record):
    """What another program's list said of a pilot, to be written back on export."""

    id: Line = ""
    unit_id: Line = ""
    """The id of the machine that they were listed in."""
    megamek: Annotated[tuple[ExternalAttribute, ...], Field(max_length=_MOST_ATTRIBUTES)] = ()
    """The attributes of MegaMek's <pilot> that Muster has no use for, such as special abilities."""


class Build(Record):
    # Each format only adds keys, so to read an older build is to migrate it.
    format: Annotated[int, Field(ge=1, le=FORMAT), AfterValidator(lambda _: FORMAT)] = FORMAT
    id: Id = ""
    name: Line = ""
    callsign: Line = ""
    rank: Line = ""
    player: Line = ""
    race: RaceName = DEFAULT_RACE
    kind: Literal["pc", "npc"] = "pc"
    faction: FactionId = DEFAULT_FACTION
    role: RoleId | None = None
    gender: Line = ""
    tags: Annotated[tuple[Name, ...], Field(max_length=LONGEST_LIST)] = ()
    homeworld: Line = ""
    age: Annotated[int, Field(ge=0, le=999)] | None = None
    start_date: datetime.date | None = None
    """The day on which they began, and were of that age. Without one, it is where their log starts."""
    height: Line = ""
    weight: Line = ""
    notes: Prose = ""
    story: Prose = ""
    hook: Prose = ""
    """The line to play them by."""
    portrait: Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f-\x9f]*$", max_length=1000)] = ""
    equipment: Annotated[tuple[Name, ...], Field(max_length=LONGEST_LIST)] = ()
    priorities: Priorities = Field(default_factory=Priorities)
    attributes: Attributes = Field(default_factory=Attributes)
    training: Training = Field(default_factory=Training)
    skills: Skills = Field(default_factory=Skills)
    advantages: Annotated[tuple[Purchase, ...], Field(max_length=30)] = ()
    service: Service = Field(default_factory=Service)
    mech: Assignment = Field(default_factory=Assignment)
    as_written: AsWritten | None = None
    kit: StartingKit = Field(default_factory=StartingKit)
    weapons: Annotated[tuple[TypedWeapon, ...], Field(max_length=LONGEST_LIST)] = ()
    rolls: Annotated[tuple[Roll, ...], Field(max_length=LONGEST_LOG)] = ()
    leaves: Annotated[tuple[RerollPermit, ...], Field(max_length=LONGEST_LOG)] = ()
    log: Annotated[tuple[LogEntry, ...], Field(max_length=LONGEST_LOG)] = ()
    waivers: Annotated[tuple[Waiver, ...], Field(max_length=LONGEST_LIST)] = ()
    external: External = Field(default_factory=External)
    house_rules: HouseRules | None = None

    def put(self, table: str, **changes: Any) -> Self:
        """A copy with some keys of one table changed."""
        return self.replace(**{table: getattr(self, table).replace(**changes)})

    def as_another(self, key: str) -> Self:
        """A copy that is someone else, under this id, and so has none of the ids that other programs know."""
        return self.put("external", id="", unit_id="").replace(id=key)

    def tables(self) -> dict[str, Any]:
        """The build as a character file has it, without what does not apply."""
        always = {"format": self.format, "id": self.id, "name": self.name, "race": self.race, "kind": self.kind}
        tables: dict[str, Any] = always | {"tags": list(self.tags)}
        tables |= self.model_dump(mode="json", exclude_defaults=True)
        if "log" in tables:
            tables["log"] = [{"kind": entry["kind"]} | entry for entry in tables["log"]]
        return tables


class Wishes(Wish):
    """A concept's wish, and what else a caller may ask. A choice in the build always beats a wish."""

    no_regiment: bool = False
    insist: bool = False
    """Fail on a rejection or a washout, rather than go on elsewhere."""
    targets: dict[SkillName, Count] = {}
    """Targets for a career to reach: the starting character is no better, and can get there."""
    least_level: Level = 1
    """That the skills of `targets` are then at, so that talent alone does not reach them."""
    best_target: Count | None = None
    """Points take no skill past this, save to its first level."""
    most_edge: Level | None = None
    experience: Experience = "Green"
    """What the character will be once a career is added, which decides where they may be posted."""
    year: Count | None = None
    """No regiment or machine of a later year is picked. The dice of the 'Mech table are always the book's."""

    @classmethod
    def from_concept(cls, concept: Concept) -> "Wishes":
        return cls(**{key: getattr(concept, key) for key in Wish.model_fields})
