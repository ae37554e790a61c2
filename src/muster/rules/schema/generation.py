"""The Field Manual's tables for generating units and scenarios. Each lists its results from the lowest roll up."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from muster.rules.schema.base import (
    SIX,
    Count,
    Entry,
    Experience,
    Level,
    MechName,
    Model,
    Name,
    Prose,
    Rating,
    Sourced,
    Terrain,
    WeightClass,
)

Side = Literal["Attacker", "Defender"]
SIDES: tuple[Side, ...] = get_args(Side)

NINE = Field(min_length=9, max_length=9)
ELEVEN = Field(min_length=11, max_length=11)


class AssignmentTable(Sourced):
    columns: dict[WeightClass, dict[Rating, Annotated[tuple[MechName, ...], ELEVEN]]]


class LanceWeights(Sourced):
    results: Annotated[tuple[WeightClass, ...], ELEVEN]


class CompanyWeights(Sourced):
    results: Annotated[tuple[Annotated[tuple[WeightClass, ...], Field(min_length=3, max_length=3)], ...], SIX]


class LanceComposition(Sourced):
    results: dict[
        WeightClass, Annotated[tuple[Annotated[tuple[WeightClass, ...], Field(min_length=4, max_length=4)], ...], SIX]
    ]


class ExperienceTable(Sourced):
    results: Annotated[tuple[Experience, ...], ELEVEN]


class SkillsTable(Sourced):
    piloting: dict[Experience, Annotated[tuple[Count, ...], NINE]]
    gunnery: dict[Experience, Annotated[tuple[Count, ...], NINE]]


class MapsheetTables(Sourced):
    mechs_per_sheet: Level
    general: tuple[Prose, ...]
    random: Annotated[tuple[Annotated[tuple[Name, ...], SIX], ...], Field(min_length=1)]
    terrain: dict[Terrain, Annotated[tuple[Name, ...], SIX]]


class DiceTables(Model):
    mech: AssignmentTable
    lance_weight: LanceWeights
    company_weight: CompanyWeights
    lance_composition: LanceComposition
    experience: ExperienceTable
    skills: SkillsTable
    mapsheets: MapsheetTables


class ScenarioType(Entry):
    attacker_size: Annotated[int, Field(ge=1, le=4)] = 1
    defender_size: Annotated[int, Field(ge=1, le=4)] = 1
    defender_experience: Annotated[int, Field(ge=0, le=3)] = 0
    half_the_sheets: bool = False
    extra_sheets: Annotated[int, Field(ge=0, le=20)] = 0
    avoid: tuple[Name, ...] = ()
    setup: tuple[Prose, ...] = ()
    victory: tuple[Prose, ...] = ()
    """{kills} and {crippled} in a line are filled in to fit the forces."""
    on_the_ground: Side | None = None
    """The side that cannot do its part with fighters alone."""

    def share_of(self, side: Side) -> float:
        """The size of one side, as a multiple of the other's."""
        if side == "Attacker":
            return self.attacker_size / self.defender_size
        return self.defender_size / self.attacker_size
