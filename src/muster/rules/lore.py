"""The schema of `data/lore`: what lives are made of. Nothing here is a rule."""

from typing import Annotated

from pydantic import Field

from muster.rules.models import Entry, Weight
from muster.rules.schema import Name

Names = tuple[Name, ...]


class People(Entry):
    """One people's names. With no `family` names, each of them has one name only."""

    source: Name = "Muster"
    female: Annotated[Names, Field(min_length=1)]
    male: Annotated[Names, Field(min_length=1)]
    family: Names = ()
    homeworlds: Names = ()
    """Where this people lives, of the homeworlds of whatever faction they serve."""


class Lore(Entry):
    """What belongs to the faction or role of the same id. `shares` names other lore, whose lists join these."""

    source: Name = "Muster"
    shares: Names = ()
    peoples: dict[Name, Weight] = {}
    homeworlds: Names = ()
    callsigns: Names = ()
    bloodnames: Names = ()
    manners: Names = ()
    hooks: Names = ()
    flaws: Names = ()
    pastimes: Names = ()
    duties: Names = ()
    academies: Names = ()
    """What a standard academy is called there."""
    phrases: dict[Name, Names] = {}
    """The wordings of a story, by what they tell. A role's replace its faction's, and a faction's those it shares."""
