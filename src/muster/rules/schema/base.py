"""The base of every model, and the field types that they share."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from typing_extensions import TypeAliasType

from muster.text import REFUSED

DEFAULT_FACTION = "combine"
DEFAULT_RACE = "Human"
LONGEST_NAME = 200
LONGEST_NOTE = 20_000
LINE_PATTERN = rf"^[^\t\n{REFUSED}]*$"


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


@dataclass(frozen=True)
class Ref:
    """Marks text that names an entry of a table, so that reading gives it the table's own spelling."""

    table: str


@dataclass(frozen=True)
class HasLines:
    """Marks text whose line breaks are kept on reading."""


@dataclass(frozen=True)
class ReadAs:
    """Marks a value that is read as a wider type than it is validated as."""

    wider: object


# pydantic works out a named alias once, and a plain one at each of its hundreds of uses, which slows every start.
Line = TypeAliasType("Line", Annotated[str, StringConstraints(max_length=LONGEST_NAME, pattern=LINE_PATTERN)])
Name = TypeAliasType(
    "Name", Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME, pattern=LINE_PATTERN)]
)
Prose = TypeAliasType(
    "Prose", Annotated[str, StringConstraints(max_length=LONGEST_NOTE, pattern=rf"^[^{REFUSED}]*$"), HasLines()]
)
Count = TypeAliasType("Count", Annotated[int, Field(ge=0, le=100_000)])
Level = TypeAliasType("Level", Annotated[int, Field(ge=1, le=20)])
Change = TypeAliasType("Change", Annotated[int, Field(ge=-20, le=20)])
Money = Annotated[int, Field(ge=-(10**12), le=10**12)]

Attribute = Literal["bld", "ref", "itn", "lrn", "cha"]
Characteristic = Literal["athletic", "physical", "mental", "social"]
Column = Literal["race", "attributes", "skills", "advantages", "mech"]
WeightClass = Literal["Light", "Medium", "Heavy", "Assault"]
Rating = Literal["A", "B", "C", "D", "F"]
Experience = Literal["Green", "Regular", "Veteran", "Elite"]
Arm = Literal["mech", "vehicle", "fighter", "suit"]
MachineKind = Literal[Arm, "ship"]
Terrain = Literal["Flatlands", "Hill", "Mountain", "Urban", "Wetland", "Wooded"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
COLUMNS: tuple[Column, ...] = get_args(Column)
WEIGHT_CLASSES: tuple[WeightClass, ...] = get_args(WeightClass)
ARMS: tuple[Arm, ...] = get_args(Arm)
RATINGS: tuple[Rating, ...] = get_args(Rating)
EXPERIENCES: tuple[Experience, ...] = get_args(Experience)
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
ARM_NAMES: dict[Arm, str] = {"mech": "'Mechs", "vehicle": "vehicles", "fighter": "fighters", "suit": "battlesuits"}
COLUMN_NAMES: dict[Column, str] = {column: "'Mech" if column == "mech" else column.title() for column in COLUMNS}

SkillName = TypeAliasType("SkillName", Annotated[Name, Ref("skills")])
AdvantageName = TypeAliasType("AdvantageName", Annotated[Name, Ref("advantages")])
SchoolId = TypeAliasType("SchoolId", Annotated[Name, Ref("schools")])
MosId = TypeAliasType("MosId", Annotated[Name, Ref("mos")])
PackageId = TypeAliasType("PackageId", Annotated[Name, Ref("packages")])
RaceName = TypeAliasType("RaceName", Annotated[Name, Ref("races")])
RegimentName = TypeAliasType("RegimentName", Annotated[Name, Ref("regiments")])
MechName = TypeAliasType("MechName", Annotated[Name, Ref("mechs")])
MachineName = TypeAliasType("MachineName", Annotated[Name, Ref("machines")])
RoleId = TypeAliasType("RoleId", Annotated[Name, Ref("roles")])
FactionId = TypeAliasType("FactionId", Annotated[Name, Ref("factions")])


FIVE = Field(min_length=5, max_length=5)

SIX = Field(min_length=6, max_length=6)

Weight = Annotated[float, Field(ge=0, le=1000)]

Mark = Literal["agreed", "single", "ruling"]


class Sourced(Model):
    source: Line
    mark: Mark | None = None


class Entry(Sourced):
    about: Prose = ""
    aliases: tuple[Name, ...] = ()
    disabled: bool = False


class FactionEntry(Entry):
    dcms: bool = True
    """If not, it belongs only to the factions that list it."""

    @property
    def is_home(self) -> bool:
        return self.dcms
