"""What a character is meant to be, and what suits such a person. None of this is a rule."""

from functools import cache

from muster.character.model.character import Character
from muster.character.model.wishes import Wishes
from muster.rules.book import Rules
from muster.rules.loading import read_extra
from muster.rules.models import Mos
from muster.rules.roles import Role
from muster.rules.schema import Model, Name

MECHWARRIOR = "battlemech-pilot"
_REGULAR_GUNNERY, _REGULAR_PILOTING = 4, 5


class Pastimes(Model):
    anywhere: tuple[Name, ...]
    inner_sphere: tuple[Name, ...]
    combine: tuple[Name, ...]
    clans: tuple[Name, ...]


class Tastes(Model):
    worldly: tuple[Name, ...]
    not_among_clans: tuple[Name, ...]
    of_the_well_born: tuple[Name, ...]
    subjects: dict[Name, tuple[Name, ...]]
    pastimes: Pastimes


@cache
def tastes() -> Tastes:
    return read_extra("tastes.toml", Tastes)


def pastimes_for(character: Character) -> list[str]:
    known = tastes().pastimes
    if character.faction.clan or character.is_clan:
        fitting = (*known.anywhere, *known.clans)
    elif character.faction.dcms:
        fitting = (*known.anywhere, *known.inner_sphere, *known.combine)
    else:
        fitting = (*known.anywhere, *known.inner_sphere)
    return [skill for skill in fitting if character.rules.allows("skill", skill)]


def role_of(character: Character) -> Role | None:
    role = character.build.role
    return character.rules.roles.get(role) if role else None


def specialty_of(character: Character, wishes: Wishes) -> Mos | None:
    """The MOS of the training; with none, the one that the character has to learn alone."""
    build, rules = character.build, character.rules
    if character.mos or build.role:
        return character.mos
    if wishes.mos:
        return rules.mos.get(wishes.mos)
    has_other_plans = wishes.skills or build.priorities.mech == 0 or build.mech.design
    return None if has_other_plans else rules.mos[MECHWARRIOR]


def hoped_targets(character: Character, wishes: Wishes) -> dict[str, int]:
    """The worst that a player would be content with, where the points allow: a Regular's 4/5."""
    mos = specialty_of(character, wishes)
    if mos is None or wishes.targets or wishes.master or character.build.kind != "pc":
        return {}
    hoped = {mos.gunnery: _REGULAR_GUNNERY, mos.piloting: _REGULAR_PILOTING}
    return {skill: target for skill, target in hoped.items() if character.rules.allows("skill", skill)}


def unschooled_share(faction: str, rules: Rules) -> float:
    """Of a faction's MechWarriors: all, if it lists no school."""
    return rules.faction(faction).unschooled if rules.schools_of(faction) else 1.0


def wished_advantages(character: Character, wishes: Wishes) -> tuple[str, ...]:
    role = role_of(character)
    return (*wishes.advantages, *role.advantages) if role else wishes.advantages
