"""A role: a trade for someone who is no pilot. Roles are Muster's suggestions, and add no rule."""

from typing import Annotated

from pydantic import Field

from muster.rules.factions import Faction
from muster.rules.models import Entry, Weight
from muster.rules.schema import Attribute, Column, Experience, FactionId, Name, SkillName


class Role(Entry):
    """An advantage may name its subject: "Contact: yakuza"."""

    name: Name
    skills: Annotated[tuple[SkillName, ...], Field(min_length=1, max_length=5)]
    """Everyone in the trade has these, and is judged by the first."""
    basics: tuple[SkillName, ...] = ()
    """Everyone has a level in these, such as the skills for the weapons that they are issued."""
    sidelines: tuple[SkillName, ...] = ()
    """Each has a few of these."""
    attributes: dict[Attribute, Weight] = {}
    priorities: dict[Column, Weight] = {}
    advantages: tuple[Name, ...] = ()
    """Everyone in the trade has these."""
    perks: tuple[Name, ...] = ()
    """Advantages for the points that are left."""
    factions: tuple[FactionId, ...] = ()
    """The only ones that have the trade; by default, all."""
    among_clans: bool = True
    military: bool = False
    """Serves with a regiment."""
    starting_age: Annotated[int, Field(ge=0, le=100)] = 20
    titles: dict[Experience, Name] = {}
    """Printed in place of a rank."""

    def is_open_to(self, key: str, faction: Faction) -> bool:
        return key in (self.factions or [key]) and (self.among_clans or not faction.clan)
