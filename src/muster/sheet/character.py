"""`CharacterSheet`: all that the app, the PDFs and the exports show of one character."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from muster.character.engine import figures
from muster.character.engine.figures import PilotSkills
from muster.character.engine.loadout import Protection, ReadyWeapon, armour_of, equipment_of, ready_weapon, weapons_of
from muster.character.engine.replay import improvement_price
from muster.character.engine.service import MECH_GUNNERY
from muster.character.model.build import Build, External
from muster.character.model.character import POOLS, Character, Pool, Wounds
from muster.character.model.log import Status
from muster.character.model.record import Posting
from muster.dice import BEST_OF_THREE, Throw
from muster.rules.book import Rules
from muster.rules.machines.hulls import Hull
from muster.rules.machines.model import Machine, Mech, UnknownMachine
from muster.rules.prose.terms import describe_term
from muster.rules.schema import terms
from muster.rules.schema.base import (
    CHARACTERISTICS,
    COLUMN_NAMES,
    COLUMNS,
    DEFAULT_FACTION,
    Attribute,
    Characteristic,
    Rating,
    WeightClass,
)
from muster.rules.schema.equipment import Weapon
from muster.rules.schema.factions import Faction, Role
from muster.sheet.explanations import ServiceRecord, describe_adjustments, describe_marks, service_record
from muster.styles.style import Style
from muster.text import amount_text, joined, listed


class Detail(NamedTuple):
    key: str
    """In a `Build`."""
    label: str
    phrase: str = "{}"
    """How it reads in a line of text."""


DETAILS = (
    Detail("gender", "Gender"),
    Detail("age", "Age", "age {}"),
    Detail("homeworld", "Homeworld", "of {}"),
    Detail("height", "Height"),
    Detail("weight", "Weight"),
    Detail("player", "Player", "played by {}"),
)
"""What no rule decides about a person. Every output, and the Details form, goes through these."""

# What the players may know of an NPC. A key that is added to `Build` stays secret until it is listed here.
_PUBLIC_KEYS = (
    *("id", "name", "callsign", "rank", "player", "race", "kind", "faction", "role"),
    *("gender", "homeworld", "age", "height", "weight", "portrait"),
    *("priorities", "attributes", "training", "skills", "advantages", "service", "mech", "kit", "weapons", "equipment"),
    "as_written",
)
PLAIN_STYLE = Style()
_UNARMED = Weapon(source="", skill="Unarmed Combat")


class AttributeLine(NamedTuple):
    value: int
    save: int
    highest: int

    def __str__(self) -> str:
        return f"{self.value} ({self.save}+)"


class SkillLine(NamedTuple):
    name: str
    characteristic: Characteristic
    level: int
    target: int
    in_armour: int
    """The target to roll against, in the armour that is worn."""
    throw: Throw
    points: int

    @property
    def is_hindered(self) -> bool:
        return self.in_armour != self.target

    @property
    def is_gifted(self) -> bool:
        return self.throw == BEST_OF_THREE

    @property
    def targets(self) -> str:
        return f"{self.target}+, {self.in_armour}+ in armour" if self.is_hindered else f"{self.target}+"


class ChiefSkill(NamedTuple):
    """One of the two skills that head a sheet. With no `target`, the character has no use for it."""

    title: str
    line: SkillLine
    target: int | None


class AdvantageLine(NamedTuple):
    """An advantage, as often as it is held, and what it does."""

    held: str
    about: str


class Pace(NamedTuple):
    hexes: int
    in_armour: int

    def __str__(self) -> str:
        return str(self.hexes) if self.hexes == self.in_armour else f"{self.hexes} ({self.in_armour})"


class StyledFigures(NamedTuple):
    """What a card or a roster prints, by the fan rule set that was chosen."""

    skills: tuple[str, str]
    note: str
    movement: str
    fuel: int


@dataclass(frozen=True, kw_only=True)
class CharacterSheet:
    rules: Rules
    id: str
    name: str
    callsign: str
    rank: str
    kind: str
    race: str
    is_clan: bool
    faction_id: str
    faction: Faction
    role_id: str | None
    role: Role | None
    specialty: str
    regiment: str | None
    unit: str
    school_id: str | None
    mos_id: str | None
    school: str
    """Its short name."""
    schooling: str
    is_trained: bool
    details: dict[Detail, str]
    tags: tuple[str, ...]
    portrait: str
    hook: str
    story: str
    notes: str
    external: External
    legal: bool
    marks: list[str]
    """Broken rules, waivers and house rules, which must show wherever the character does."""
    short_marks: list[str]

    as_written: bool
    """Copied from paper, with no creation on record."""
    adjustments: list[str]
    """A sentence for each figure that the gamemaster set."""
    priorities: dict[str, int | None]
    attributes: dict[Attribute, AttributeLine]
    characteristics: dict[Characteristic, int]
    movement: dict[str, Pace]
    thresholds: dict[str, int]
    skills: list[SkillLine]
    """Those held, and those not yet learnt that have Skill Points."""
    best_skills: list[SkillLine]
    """Those held, other than Gunnery and Piloting, the best first."""
    chief_skills: list[ChiefSkill]
    pilot: PilotSkills
    skill_points_a_level: int
    advantages: list[str]
    advantage_lines: list[AdvantageLine]
    unspent: dict[Pool, int]
    edge: int
    adventure_points: int
    cbills: int
    allowance: int

    machine: Machine | None
    battle_value: int | None
    squad_leader: str = ""
    """In a force, the name of the trooper who stands for this one's squad."""
    weight_class: WeightClass | None
    equipment_rating: Rating
    styled: StyledFigures
    weapons: list[ReadyWeapon]
    unarmed: ReadyWeapon
    protection: Protection
    equipment: list[str]

    status: Status
    kills: int
    months: int
    wounds: Wounds
    hits: int
    boxes_a_row: int
    all_boxes: int
    injuries: list[str]
    consciousness_throw: Throw

    standing_modifiers: list[str]
    """Modifiers to the character's own rolls, and other things to remember, each with its origin."""
    roll_modifiers: list[str]
    regiment_rules: list[str]
    rules_not_in_force: list[str]
    """The regiment's for another battalion or company, under a mentor, or after more time. Each says which."""
    battle_rules: list[str]
    """The regiment's, and any modifier that names the pilot's Gunnery or Piloting."""
    service_record: ServiceRecord | None

    @property
    def full_name(self) -> str:
        return joined(self.rank, self.name or "Unnamed", by=" ")

    @property
    def called(self) -> str:
        return f"“{self.callsign}”" if self.callsign else ""

    @property
    def fate(self) -> str:
        """Killed, captured or retired. Empty for one who is active."""
        return "" if self.status == "active" else self.status

    @property
    def flags(self) -> str:
        """What a reader must not miss: that they are dead, or not legal."""
        return joined(self.fate, *self.short_marks).upper()

    @property
    def trade(self) -> str:
        return self.role.name if self.role else self.specialty

    @property
    def allegiance(self) -> str:
        return self.regiment or self.faction.name

    @property
    def foreign_faction(self) -> str:
        """The faction's name, unless it is the one that goes without saying."""
        return "" if self.faction_id == DEFAULT_FACTION else self.faction.name

    @property
    def is_noncombatant(self) -> bool:
        return self.role_id is not None and self.machine is None

    @property
    def machine_name(self) -> str:
        return self.machine.name if self.machine else ""

    @property
    def battle_value_text(self) -> str:
        """For a column of Battle Values, in which only its leader shows a squad's."""
        return "squad" if self.squad_leader else amount_text(self.battle_value)

    @property
    def has_machine_sheet(self) -> bool:
        """A machine that the rules lack has a blank 'Mech sheet, if its pilot is a MechWarrior."""
        if isinstance(self.machine, UnknownMachine):
            return self.pilot.gunnery_skill == MECH_GUNNERY
        return self.machine is not None and self.machine.takes_the_field

    def lucky_rolls(self, titles: Iterable[str], *, takes_hits: bool = True) -> list[str]:
        """Which of a pilot's rolls in BattleTech are made on better dice. `titles` name the two chief skills."""
        gifted = [title for title, each in zip(titles, self.chief_skills, strict=True) if each.line.is_gifted]
        lines = [f"Natural Aptitude: for {listed(gifted, 'and')}, roll the {BEST_OF_THREE}."] if gifted else []
        if takes_hits and self.consciousness_throw == BEST_OF_THREE:
            lines.append(f"Toughness: to stay conscious, roll the {BEST_OF_THREE}.")
        return lines

    @property
    def initiative_roll(self) -> str:
        return f"2D6 + {self.attributes['ref'].value}"

    @property
    def is_slowed(self) -> bool:
        return any(pace.in_armour != pace.hexes for pace in self.movement.values())

    @property
    def person(self) -> list[str]:
        """The details that are given, as phrases."""
        return [detail.phrase.format(text) for detail, text in self.details.items() if text]

    def detail(self, key: str) -> str:
        return next(text for detail, text in self.details.items() if detail.key == key)


def character_sheet(
    character: Character, style: Style = PLAIN_STYLE, *, with_record: bool = False, for_players: bool = False
) -> CharacterSheet:
    """Work out all that is shown of a character.

    With `for_players`, an NPC's sheet has all their figures, and no notes, hook, story, tags or log.
    """
    styled, age = _styled(character, style), character.age  # Both draw on the log.
    if for_players and character.build.kind != "pc":
        character, with_record = _without_secrets(character), False
    build, rules, protection = character.build, character.rules, armour_of(character)
    pilot, machine = figures.pilot_skills(character), character.machine
    skills = [skill_line(character, skill, protection) for skill in character.skills_on_record]
    others = [line for line in skills if line.level and line.name not in (pilot.gunnery_skill, pilot.piloting_skill)]
    best_skills = sorted(others, key=lambda line: line.target)
    chief = _chief_skills(character, best_skills, protection)
    modifiers = character.terms_of(terms.Modifier)
    details = {detail: age if detail.key == "age" else getattr(build, detail.key) for detail in DETAILS}
    in_battle = [term for term in character.regiment_terms() if terms.sphere_of(term) == "battle"]
    spheres = ("career",) if build.role and not character.machine else ("career", "battle")

    def described(found: Iterable[terms.Term]) -> list[str]:
        return [describe_term(term, rules) for term in found]

    standing: list[tuple[str, terms.Term]] = [*modifiers, *character.terms_of(terms.Note)]
    names_a_chief_skill = [term for _, term in modifiers if any(each.line.name in term.skills for each in chief)]
    return CharacterSheet(
        rules=rules,
        id=build.id,
        name=build.name,
        callsign=build.callsign,
        rank=character.rank,
        kind=build.kind,
        race=build.race,
        is_clan=character.is_clan,
        faction_id=build.faction,
        faction=character.faction,
        role_id=build.role,
        role=character.role,
        specialty=character.mos.name if character.mos else "",
        regiment=character.posting.regiment,
        unit=figures.unit_name(character),
        school_id=character.school_id,
        mos_id=figures.mos_id(character),
        school=character.school.label if character.school else "",
        schooling=figures.schooling(character),
        is_trained=build.training.package is not None or character.school is not None,
        details={detail: "" if value is None else str(value) for detail, value in details.items()},
        tags=build.tags,
        portrait=build.portrait,
        hook=build.hook,
        story=build.story,
        notes=build.notes,
        external=build.external,
        legal=character.legal,
        marks=describe_marks(character),
        short_marks=figures.short_marks(character),
        as_written=build.as_written is not None,
        adjustments=describe_adjustments(character),
        priorities={COLUMN_NAMES[column]: getattr(build.priorities, column) for column in COLUMNS},
        attributes={
            name: AttributeLine(character.attributes[name], save, character.highest[name])
            for name, save in character.saves.items()
        },
        characteristics={name: character.characteristic(name) for name in CHARACTERISTICS},
        movement={
            mode: Pace(hexes, hexes if mode == "Evade" else protection.slowed(hexes))
            for mode, hexes in figures.movement(character).items()
        },
        thresholds=figures.thresholds(character),
        skills=skills,
        best_skills=best_skills,
        chief_skills=chief,
        pilot=pilot,
        skill_points_a_level=improvement_price(character, "", 1).skill_points,
        advantages=[str(held) for held in character.advantages],
        advantage_lines=_advantage_lines(character),
        unspent={pool: character.unspent(pool) for pool in POOLS},
        edge=character.edge,
        adventure_points=character.adventure_points,
        cbills=character.cbills,
        allowance=character.equipment_cbills,
        machine=character.machine,
        battle_value=figures.battle_value(character),
        weight_class=machine.weight_class if isinstance(machine, Hull) else character.weight_class,
        equipment_rating=character.equipment_rating,
        styled=styled,
        weapons=weapons_of(character),
        unarmed=ready_weapon(character, "Unarmed", _UNARMED, protection),
        protection=protection,
        equipment=equipment_of(character),
        status=character.status,
        kills=character.kills,
        months=character.months,
        wounds=character.wounds,
        hits=figures.hits_of(character),
        boxes_a_row=figures.condition_boxes(character),
        all_boxes=figures.all_boxes(character),
        injuries=character.injuries,
        consciousness_throw=character.consciousness_throw,
        standing_modifiers=[f"{describe_term(term, rules)} ({origin})" for origin, term in standing],
        roll_modifiers=described(term for _, term in modifiers),
        regiment_rules=described(term for term in character.regiment_terms() if terms.sphere_of(term) in spheres),
        rules_not_in_force=described(_not_in_force(character, spheres)),
        battle_rules=described([*in_battle, *names_a_chief_skill]),
        service_record=service_record(character) if with_record else None,
    )


def skill_line(character: Character, skill: str, protection: Protection) -> SkillLine:
    target = character.target(skill)
    return SkillLine(
        skill,
        character.characteristic_of(skill),
        character.level(skill),
        target,
        target + protection.penalty(character, skill),
        character.throw(skill),
        character.skill_points.get(skill, 0),
    )


def _chief_skills(character: Character, best: list[SkillLine], protection: Protection) -> list[ChiefSkill]:
    """Gunnery and Piloting, or what stands for them. For someone who is no soldier, those of their trade."""
    pilot = figures.pilot_skills(character)
    targets = {pilot.gunnery_skill: pilot.gunnery, pilot.piloting_skill: pilot.piloting}
    if character.role and not character.machine:
        skills = list(dict.fromkeys([*character.role.skills, *(line.name for line in best), *targets]))[:2]
        targets = {skill: character.target(skill) if character.level(skill) else None for skill in skills}
    # "Gunnery" will do for Gunnery/BattleMech, unless there are two of it.
    families = [skill.partition("/")[0] for skill in targets]
    titles = families if len(set(families)) == len(families) else list(targets)
    return [
        ChiefSkill(title, skill_line(character, skill, protection), target)
        for title, (skill, target) in zip(titles, targets.items(), strict=True)
    ]


def _not_in_force(character: Character, spheres: Container[str]) -> list[terms.Term]:
    """The regiment's terms that the sheet would show, if their conditions were met."""
    regiment, in_force = character.rules.regiments.get(character.posting.regiment or ""), character.regiment_terms()
    return [
        term
        for term in (regiment.terms if regiment else ())
        if term not in in_force and (terms.sphere_of(term) in spheres or isinstance(term, terms.RollTerm))
    ]


def _advantage_lines(character: Character) -> list[AdvantageLine]:
    abouts = {held.name: held.rule.about for held in character.advantages}
    for origin, term in character.terms_of(terms.NeedsAdvantage):
        if term.used_up and term.advantage in abouts:
            abouts[term.advantage] = f"Used up by the training ({origin})."
    return [
        AdvantageLine(joined(*(held for held in character.advantages if held.name == name)), about)
        for name, about in abouts.items()
    ]


def _styled(character: Character, style: Style) -> StyledFigures:
    machine = character.machine
    movement, fuel = machine.speed if machine else "", 0
    if isinstance(machine, Mech):  # The fan rule sets are for 'Mechs.
        movement, fuel = style.movement(machine), style.fuel(machine)
    return StyledFigures(style.skills(character), style.pilot_note(character), movement, fuel)


def _without_secrets(character: Character) -> Character:
    return replace(
        character,
        build=Build(**{key: getattr(character.build, key) for key in _PUBLIC_KEYS}),
        history=[],
        taken_back=[],
        # Each of these may quote the log: a posting can be the transfer itself, and an injury is its entry's note.
        posting=Posting(**{key: getattr(character.posting, key) for key in Posting.model_fields}),
        injuries=["injured"] if character.injuries else [],
        problems=[],
        waived=[],
        advice=[],
    )
