"""The kit that a character is issued. Kits are Muster's suggestion: no source says what anyone is given."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from muster.character.engine.figures import officer_grade, school_of, specialty_id
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.schema.equipment import Kit, Recipients

# Something that is true of a character, under the key of `Recipients` that asks for it: ("schools", "dover").
_Fact = tuple[str, object]


def issue_kit(character: Character, dice: Dice) -> Build:
    """The build with a new issue in place of the old. Purchases stay."""
    rules, before = character.rules, character.build.kit
    issued: list[str] = []
    stowed = [name for name in before.stowed if name not in before.issued]
    for kit in kits_for(character).values():
        issued += contents(kit, rules, dice)
        stowed += kit.stowed
    return character.build.replace(kit=before.replace(issued=_once_each(issued), stowed=_once_each(stowed)))


def gifts_of(character: Character) -> tuple[str, ...]:
    """What a character has among the issued things though none of their kits could have brought it."""
    find = character.rules.goods.names.find_or_keep
    issued = character.build.kit.issued
    brought: set[str] = set()
    for kit in kits_for(character).values():
        brought.update(map(find, (*kit.weapons, *kit.items, *kit.stowed)))
        brought.update([name for name in issued if name in map(find, kit.one_of)][:1])
    return tuple((Counter(issued) - Counter(brought)).elements())


def _once_each(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def contents(kit: Kit, rules: Rules, dice: Dice) -> list[str]:
    """What a kit holds, less whatever is banned. It may hold things that the rules have no figures for."""

    def allowed(texts: tuple[str, ...]) -> list[str]:
        names = map(rules.goods.names.find_or_keep, texts)
        return [name for name in names if name not in rules.goods or rules.goods.allows(name)]

    choices = allowed(kit.one_of)
    chosen = [dice.pick(choices)] if choices else []
    return [*allowed(kit.weapons), *chosen, *allowed(kit.items + kit.stowed)]


def kits_for(character: Character) -> dict[str, Kit]:
    facts = _facts(character)
    by_slot = {
        kit.slot or name: (name, kit)
        for name, kit, conditions in _issued_kits(character.rules)
        if not any(map(facts.isdisjoint, conditions))
    }
    return dict(by_slot.values())


def _facts(character: Character) -> set[_Fact]:
    build, specialty = character.build, specialty_id(character)
    return {
        ("factions", build.faction),
        ("roles", build.role),
        ("races", build.race),
        ("schools", school_of(character)),
        ("mos", specialty),
        ("regiments", character.posting.regiment),
        ("soldier", build.role is None and specialty is not None),
        ("officer", officer_grade(character) > 0),
        ("clan", character.is_clan),
        *(("skills", skill) for skill in character.levels),
        *(("advantages", held.name) for held in character.advantages),
    }


@lru_cache(maxsize=16)
def _issued_kits(rules: Rules) -> list[tuple[str, Kit, list[set[_Fact]]]]:
    """Each with its name and its conditions."""
    return [(name, kit, _conditions(kit.to)) for name, kit in rules.kits.items() if kit.to and not kit.disabled]


def _conditions(recipients: Recipients) -> list[set[_Fact]]:
    """The conditions for getting a kit. Each is met by any one of its facts."""
    conditions: list[set[_Fact]] = []
    for key, wanted in recipients:
        if isinstance(wanted, bool):
            conditions.append({(key, wanted)})
        elif wanted:
            conditions.append({(key, name) for name in wanted})
    return conditions
