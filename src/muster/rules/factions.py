"""A faction: whom a character serves, and what that opens and closes."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from muster.rules.lookup import Index
from muster.rules.models import Entry, Ranks
from muster.rules.schema import (
    RATINGS,
    Change,
    Line,
    MachineName,
    MechName,
    Name,
    RaceName,
    Rating,
    RegimentName,
    SchoolId,
    WeightClass,
)

# Each design with its share of the rolls.
Designs = Annotated[dict[MechName, Annotated[int, Field(ge=0, le=1000)]], Field(min_length=1)]
DesignsByWeight = Annotated[dict[WeightClass, Designs], Field(min_length=4)]


class Faction(Entry):
    name: Name
    phrase: Line = ""
    """How a sentence names it, if not by its name: "a pirate band"."""
    heading: Line = ""
    """What its sheets are headed with, if not its name."""
    device: Literal["lance", "claws", "nova", "peaks", "blade", "tower", "coin", "sabres", "star"] = "star"
    colour: Annotated[str, StringConstraints(pattern="^#[0-9a-fA-F]{6}$")] = "#3d4a57"
    dcms: bool = False
    """Has the Field Manual's schools, regiments, battlesuits, Kensai Kami and 'Mech table, and `[ranks]`."""
    clan: bool = False
    races: tuple[RaceName, ...] = ()
    """Of its soldiers; by default, any."""
    schools: tuple[SchoolId, ...] = ()
    regiments: tuple[RegimentName, ...] = ()
    suits: tuple[MachineName, ...] = ()
    unschooled: Annotated[float, Field(ge=0, le=1)] = 0
    """The share of its generated soldiers who had no school."""
    skill_dice: Change = 0
    """Added to each roll on the Random Skills Table."""
    lance_size: Annotated[int, Field(ge=1, le=12)] = 4
    units: Annotated[dict[Name, Annotated[int, Field(ge=1, le=100)]], Field(min_length=1)] = {
        "lance": 1,
        "company": 3,
        "battalion": 9,
        "regiment": 27,
    }
    """How many lances or Stars each size of unit has, the smallest first."""
    ranks: Ranks = Field(default_factory=Ranks)
    mechs: DesignsByWeight | None = None
    mechs_by_rating: Annotated[dict[Rating, DesignsByWeight], Field(min_length=len(RATINGS))] | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not (self.dcms or self.mechs or self.mechs_by_rating):
            raise ValueError("A faction needs a table of mechs, with Light, Medium, Heavy and Assault designs")
        for size in self.ranks.commands:
            if size not in self.units:
                raise ValueError(f"Its ranks command a {size}, which is not one of its units")
        return self

    @property
    def label(self) -> str:
        return self.phrase or self.name

    @property
    def is_rated(self) -> bool:
        """Whether an equipment rating decides its 'Mechs."""
        return self.dcms or self.mechs_by_rating is not None

    @cached_property
    def rank_names(self) -> Index:
        return Index("rank", self.ranks.rising)
