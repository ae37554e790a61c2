"""The schema of `data/lore`: what lives are made of. Nothing here is a rule."""

from typing import Annotated

from pydantic import Field

from muster.rules.models import Entry, Weight
from muster.rules.schema import Name, RaceName, Ref, SchoolId

Names = tuple[Name, ...]
PeopleId = Annotated[Name, Ref("people")]
LoreId = Annotated[Name, Ref("lore")]


class People(Entry):
    """One people's names. With no `family` names, each of them has one name only."""

    source: Name = "Muster"
    female: Annotated[Names, Field(min_length=1)]
    male: Annotated[Names, Field(min_length=1)]
    family: Names = ()


class Lore(Entry):
    """What belongs to the faction or role of the same id. `shares` names other lore, whose lists join these."""

    source: Name = "Muster"
    shares: tuple[LoreId, ...] = ()
    peoples: dict[PeopleId, Weight] = {}
    homeworlds: Names = ()
    homelands: dict[Name, Names] = {}
    """Likelier homeworlds, by people, by school or by a word of the regiment's name."""
    callsigns: Names = ()
    bloodnames: Names = ()
    manners: Names = ()
    hooks: Names = ()
    veteran_hooks: Names = ()
    """More hooks, for soldiers who have served long enough to have a past."""
    flaws: Names = ()
    pastimes: Names = ()
    duties: Names = ()
    ranks: Names = ()
    """Those that a new soldier may hold."""
    commissioning: tuple[SchoolId, ...] = ()
    """The schools whose graduates start as officers."""
    extra_height: dict[RaceName, Annotated[int, Field(ge=-80, le=150)]] = {}
    """In centimetres."""
    for_roles: LoreId | None = None
    """Other lore, which is laid over that of any role in this faction."""
    phrases: dict[Name, Names] = {}
    """The wordings of a story, by what they tell. A role's replace its faction's, and a faction's those it shares."""
