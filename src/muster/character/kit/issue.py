"""The kit that a character is issued. Kits are Muster's suggestion: no source says what anyone is given."""

from collections.abc import Collection

from muster.character.kit.catalogue import catalogue
from muster.character.life.standing import officer_grade, school_of, specialty_of
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.dice import Dice
from muster.rules.equipment import Kit, Recipients


def issue_kit(character: Character, dice: Dice) -> Build:
    """The build with a new issue in place of the old. Purchases stay."""
    stock = catalogue(character.rules)
    names: list[str] = []
    stowed: list[str] = []
    for kit in kits_for(character).values():
        names += contents(kit, character, dice)
        stowed += map(stock.spelt, kit.stowed)
    build = character.build
    still_stowed = [name for name in build.kit.stowed if name not in build.kit.issued]
    kit_now = build.kit.but(issued=tuple(dict.fromkeys(names)), stowed=tuple(dict.fromkeys(still_stowed + stowed)))
    return build.but(kit=kit_now)


def contents(kit: Kit, character: Character, dice: Dice) -> list[str]:
    """Less whatever is banned."""
    stock = catalogue(character.rules)
    names = [*map(stock.spelt, kit.weapons)]
    if choices := [name for name in map(stock.spelt, kit.one_of) if stock.allows(name)]:
        names.append(dice.pick(choices))
    names += map(stock.spelt, (*kit.items, *kit.stowed))
    return [name for name in names if stock.allows(name)]


def kits_for(character: Character) -> dict[str, Kit]:
    build = character.build
    facts: dict[str, Collection[object]] = {
        "factions": [build.faction],
        "roles": [build.role],
        "races": [build.race],
        "schools": [school_of(character)],
        "mos": [specialty_of(character)],
        "regiments": [character.posting.regiment],
        "skills": character.levels,
        "advantages": [held.name for held in character.advantages],
        "soldier": [build.role is None and specialty_of(character) is not None],
        "officer": [officer_grade(character) > 0],
        "clan": [character.is_clan],
    }
    by_slot = {
        kit.slot or name: (name, kit)
        for name, kit in character.rules.kits.items()
        if kit.to and not kit.disabled and _fits(kit.to, facts)
    }
    return dict(by_slot.values())


def _fits(recipients: Recipients, facts: dict[str, Collection[object]]) -> bool:
    for key in recipients.model_fields_set:
        wanted = getattr(recipients, key)
        if not any(each in facts[key] for each in (wanted if isinstance(wanted, tuple) else [wanted])):
            return False
    return True
