"""The base of every model, and the field types that they share."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from typing_extensions import TypeAliasType

from muster.rules.text import REFUSED

DEFAULT_FACTION = "combine"
LONGEST_NAME = 200
LONGEST_NOTE = 20_000
LINE_PATTERN = rf"^[^\t\n{REFUSED}]*$"


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


@dataclass(frozen=True)
class Ref:
    """Marks text that names something in the rules, so that it is respelt and checked on reading."""

    kind: str


@dataclass(frozen=True)
class HasLines:
    """Marks text whose line breaks are kept on reading."""


@dataclass(frozen=True)
class TidyAs:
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
Terrain = Literal["Flatlands", "Hill", "Mountain", "Urban", "Wetland", "Wooded"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
COLUMNS: tuple[Column, ...] = get_args(Column)
WEIGHT_CLASSES: tuple[WeightClass, ...] = get_args(WeightClass)
RATINGS: tuple[Rating, ...] = get_args(Rating)
EXPERIENCES: tuple[Experience, ...] = get_args(Experience)
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)

SkillName = TypeAliasType("SkillName", Annotated[Name, Ref("skill")])
AdvantageName = TypeAliasType("AdvantageName", Annotated[Name, Ref("advantage")])
SchoolId = TypeAliasType("SchoolId", Annotated[Name, Ref("school")])
MosId = TypeAliasType("MosId", Annotated[Name, Ref("MOS")])
PackageId = TypeAliasType("PackageId", Annotated[Name, Ref("package")])
RaceName = TypeAliasType("RaceName", Annotated[Name, Ref("race")])
RegimentName = TypeAliasType("RegimentName", Annotated[Name, Ref("regiment")])
MechName = TypeAliasType("MechName", Annotated[Name, Ref("'Mech")])
MachineName = TypeAliasType("MachineName", Annotated[Name, Ref("machine")])
RoleId = TypeAliasType("RoleId", Annotated[Name, Ref("role")])
FactionId = TypeAliasType("FactionId", Annotated[Name, Ref("faction")])
RankName = TypeAliasType("RankName", Annotated[Line, Ref("rank")])
