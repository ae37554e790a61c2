"""A character's weapons and armour, worked out for play."""

from fractions import Fraction
from typing import NamedTuple

from muster.character.engine.figures import is_machine_skill
from muster.character.model.character import Character
from muster.character.model.record import TypedWeapon
from muster.rules.prose.equipment import describe_penalties, range_bands
from muster.rules.schema.equipment import BODY_PARTS, Armour, BodyPart, Weapon
from muster.text import signed

_TYPED_FIGURES = {"skill", "damage", "short", "medium", "long", "shots"}


class Protection(NamedTuple):
    """The armour that is worn."""

    worn: dict[str, Armour]

    @property
    def by_location(self) -> dict[BodyPart, str]:
        covered = {part: name for name, piece in self.worn.items() for part in piece.covers}
        return {part: covered[part] for part in BODY_PARTS if part in covered}

    def slowed(self, hexes: int) -> int:
        """A pace, cut by the most hindering piece."""
        share = min((piece.pace for piece in self.worn.values()), default=Fraction(1))
        return max(int(hexes * share), min(hexes, 1))

    def penalty(self, character: Character, skill: str) -> int:
        """What it adds to a skill's target. It never changes a machine's Gunnery or Piloting."""
        if not self.worn or is_machine_skill(character, skill):
            return 0
        penalties = ({"physical": piece.physical, "athletic": piece.athletic} for piece in self.worn.values())
        return sum(each.get(character.characteristic_of(skill), 0) for each in penalties)

    @property
    def explanation(self) -> list[str]:
        """A line for each piece that hinders its wearer."""
        penalties = {name: describe_penalties(piece) for name, piece in self.worn.items()}
        return [f"{name}: {penalty}." for name, penalty in penalties.items() if penalty]


class RangeBand(NamedTuple):
    name: str
    hexes: str
    target: int | None


class ReadyWeapon(NamedTuple):
    """A weapon with its targets for one character.

    `target` is at short range or in melee, and None if the weapon's skill is not known.
    """

    name: str
    skill: str | None
    target: int | None
    damage: str
    bands: tuple[RangeBand, ...]
    shots: str
    notes: str
    explanation: str
    is_untrained: bool = False

    @property
    def targets(self) -> list[int]:
        """One for each range."""
        targets = [band.target for band in self.bands] or [self.target]
        return [target for target in targets if target is not None]

    @property
    def shot_boxes(self) -> int:
        return int(self.shots) if self.shots.isdecimal() else 0


def armour_of(character: Character) -> Protection:
    """The armour that is worn: on each part of the body, the newest piece that is not stowed."""
    if not character.possessions:
        return Protection({})
    stowed = {character.rules.goods.names.find_or_keep(text) for text in character.build.kit.stowed}
    worn: dict[str, Armour] = {}
    covered: set[BodyPart] = set()
    for possession in reversed(character.possessions):
        piece = character.rules.armour.get(possession.name)
        if piece and possession.name not in stowed and covered.isdisjoint(piece.covers):
            worn[possession.name] = piece
            covered.update(piece.covers)
    return Protection(dict(reversed(worn.items())))


def weapons_of(character: Character) -> list[ReadyWeapon]:
    """Those from the catalogue, then those typed in."""
    rules, protection = character.rules, armour_of(character)
    names = [possession.name for possession in character.possessions if possession.name in rules.weapons]
    owned = [ready_weapon(character, name, rules.weapons[name], protection) for name in names]
    return owned + [_typed_weapon(character, typed, protection) for typed in character.build.weapons]


def _typed_weapon(character: Character, typed: TypedWeapon, protection: Protection) -> ReadyWeapon:
    """Work out a weapon that was typed in. Its ranges stay exactly as they were typed."""
    weapon = Weapon(source="", **typed.model_dump(include=_TYPED_FIGURES))
    ready = ready_weapon(character, typed.name, weapon, protection)
    return ready._replace(bands=tuple(band._replace(hexes=getattr(typed, band.name.lower())) for band in ready.bands))


def ready_weapon(character: Character, name: str, weapon: Weapon, protection: Protection) -> ReadyWeapon:
    hexes = range_bands(weapon)
    if weapon.skill is None or character.rules.skills.entry(weapon.skill) is None:
        bands = tuple(RangeBand(band.title(), reach, None) for band, reach in hexes.items())
        return ReadyWeapon(name, None, None, weapon.damage, bands, weapon.shots, weapon.note, "")

    skill = weapon.skill
    armour = protection.penalty(character, skill)
    target = character.target(skill) + armour + weapon.to_hit
    changes = [
        f"{cause} {signed(change)}" for cause, change in (("armour", armour), ("weapon", weapon.to_hit)) if change
    ]
    explanation = ", ".join([f"{name} {target}+ = {skill} {character.target(skill)}", *changes])

    notes = [weapon.note] if weapon.note else []
    if weapon.mark and not (weapon.melee or hexes):
        notes.append("range unknown")
    if weapon.to_hit:
        notes.append(f"{signed(weapon.to_hit)} to hit, counted")
    if not character.level(skill):
        notes.append(f"untrained: {character.throw(skill)}")

    modifiers = dict(character.rules.combat.ranges)
    bands = tuple(RangeBand(band.title(), reach, target + modifiers[band]) for band, reach in hexes.items())
    note, is_untrained = "; ".join(notes), not character.level(skill)
    return ReadyWeapon(name, skill, target, weapon.damage, bands, weapon.shots, note, explanation, is_untrained)


def equipment_of(character: Character) -> list[str]:
    """All but the weapons: armour, gear and what was typed in."""
    owned = [each.name for each in character.possessions if each.name not in character.rules.weapons]
    return [*owned, *character.build.equipment]
