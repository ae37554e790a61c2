"""The base of every model, and the field types that they share."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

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


Line = Annotated[str, StringConstraints(max_length=LONGEST_NAME, pattern=LINE_PATTERN)]
Name = Annotated[Line, StringConstraints(min_length=1)]
Prose = Annotated[str, StringConstraints(max_length=LONGEST_NOTE, pattern=rf"^[^{REFUSED}]*$"), HasLines()]
Count = Annotated[int, Field(ge=0, le=100_000)]
Level = Annotated[int, Field(ge=1, le=20)]
Change = Annotated[int, Field(ge=-20, le=20)]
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

SkillName = Annotated[Name, Ref("skill")]
AdvantageName = Annotated[Name, Ref("advantage")]
SchoolId = Annotated[Name, Ref("school")]
MosId = Annotated[Name, Ref("MOS")]
PackageId = Annotated[Name, Ref("package")]
RaceName = Annotated[Name, Ref("race")]
RegimentName = Annotated[Name, Ref("regiment")]
MechName = Annotated[Name, Ref("'Mech")]
MachineName = Annotated[Name, Ref("machine")]
RoleId = Annotated[Name, Ref("role")]
FactionId = Annotated[Name, Ref("faction")]
RankName = Annotated[Line, Ref("rank")]
