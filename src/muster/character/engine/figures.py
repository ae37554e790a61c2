"""Figures that follow from an evaluated character, which both the engine's users and the sheets need."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from muster.character.engine.service import MECH_GUNNERY, MECH_PILOTING
from muster.character.model.character import Character, Part, Wounds
from muster.rules.prose.terms import describe_posting
from muster.rules.schema.terms import Modifier
from muster.text import joined, signed


class PilotSkills(NamedTuple):
    """The two skills that stand for BattleTech's Gunnery and Piloting, and their targets.

    A target is None for someone who has neither the skill nor a machine that needs it.
    """

    gunnery_skill: str
    piloting_skill: str
    gunnery: int | None
    piloting: int | None

    def __str__(self) -> str:
        return "/".join("–" if target is None else str(target) for target in (self.gunnery, self.piloting))


def pilot_skills(character: Character) -> PilotSkills:
    """The skills of the machine in hand, trained or not; without one, those of the character's MOS."""
    machine, gunnery, piloting = character.machine, MECH_GUNNERY, MECH_PILOTING
    needed = character.rules.mos_for(machine.kind) if machine and machine.takes_the_field else None
    if mos := needed or character.mos:
        gunnery, piloting = character.rules.chief_skills(mos, machine)
    # Of "Drive/Ground or Piloting/VTOL", whichever the character has.
    for group in character.required_skills:
        if piloting in group and not (needed or character.level(piloting)):
            piloting = max(group, key=character.level)
    targets = [character.target(skill) if needed or character.level(skill) else None for skill in (gunnery, piloting)]
    return PilotSkills(gunnery, piloting, *targets)


def is_machine_skill(character: Character, skill: str) -> bool:
    """Whether it is rolled for a machine on the map, as a tank crew's Drive/Ground is."""
    pilot = pilot_skills(character)
    stands_for_piloting = skill == pilot.piloting_skill and pilot.gunnery_skill.startswith("Gunnery/")
    return stands_for_piloting or skill.startswith(("Gunnery/", "Piloting/"))


def battle_value(character: Character) -> int | None:
    """The Battle Value of the character's machine, with them in it. None if that is not known."""
    pilot = pilot_skills(character)
    return character.machine.value_with(pilot.gunnery, pilot.piloting) if character.machine else None


def movement(character: Character) -> dict[str, int]:
    bld, ref = character.attributes["bld"], character.attributes["ref"]
    run = bld + ref + character.level("Running")
    return {"Walk": bld, "Run": run, "Sprint": run + bld, "Evade": ref}


def thresholds(character: Character) -> dict[str, int]:
    return {part: times * character.attributes["bld"] for part, times in character.rules.condition.thresholds.items()}


def condition_boxes(character: Character) -> int:
    return character.rules.condition.boxes * character.attributes["bld"]


def all_boxes(character: Character) -> int:
    """The size of the whole condition monitor."""
    return condition_boxes(character) * len(character.rules.condition.rows)


def unit_name(character: Character) -> str:
    posting = character.posting
    return joined(posting.regiment, describe_posting(posting.battalion, posting.company))


def schooling(character: Character) -> str:
    """The school and what came of it, in a line."""
    package = character.rules.packages.get(character.build.training.package or "")
    without_a_school = package.name if package else "No school"
    if character.build.as_written:
        without_a_school = ""
    parts = [character.school.name if character.school else without_a_school]
    if character.admission in ("washed-out", "rejected"):
        parts.append(character.admission.replace("-", " "))
    if character.build.training.cadre_tour:
        parts.append("cadre tour")
    if character.kensai_kami:
        parts.append(character.rules.kensai_kami.name)
    return joined(*parts)


def modifiers_for(character: Character, skill: str) -> list[tuple[str, Modifier]]:
    """The standing modifiers that could bear on a roll of `skill`."""
    return [
        (origin, term)
        for origin, term in character.terms_of(Modifier)
        if skill in (term.skills or [skill]) and term.characteristic in (None, character.characteristic_of(skill))
    ]


def modifiers_that_count(ticked: Sequence[tuple[str, Modifier]]) -> list[tuple[str, Modifier]]:
    """Of the modifiers that the player says apply, return all but those that another replaces."""
    replaced = {origin for origin, term in ticked if term.instead}
    return [(origin, term) for origin, term in ticked if term.instead or origin not in replaced]


def short_marks(character: Character) -> list[str]:
    flags = {"not legal": character.problems, "waiver": character.waived, "house rules": character.rules.house}
    return [mark for mark, applies in flags.items() if applies]


def describe_parts(parts: list[Part]) -> str:
    return ", ".join(f"{part.origin} {part.amount if part.amount >= 0 else signed(part.amount)}" for part in parts)


def officer_grade(character: Character) -> int:
    """The character's place among officers: 1 for the lowest, and 0 for anyone else."""
    officers = character.faction.ranks.officers
    return officers.index(character.rank) + 1 if character.rank in officers else 0


def school_of(character: Character) -> str | None:
    """The school that the character came out of, which is none for a washout."""
    has_graduated = character.admission not in ("washed-out", "rejected")
    return character.school_id if has_graduated else None


def known_for(character: Character) -> tuple[str, ...]:
    """The skills that the graduates of the character's school are good at."""
    return character.school.known_for if character.school and school_of(character) else ()


def mos_id(character: Character) -> str | None:
    """The MOS that was applied for; or on paper, where none was, the one that the skills show."""
    if character.course:
        return character.course.mos_id
    return specialty_id(character) if character.build.as_written else None


def specialty_id(character: Character) -> str | None:
    """The MOS that the character was trained in, or else the one whose two chief skills were picked up."""
    specialty = character.mos or character.mos_by_skills()
    return next((key for key, mos in character.rules.mos.items() if mos is specialty), None)


FATAL_HITS = 6
"""By our own reading, a pilot hit in BattleTech is a row of the condition monitor: their targets are the same."""


def hits_of(character: Character) -> int:
    """The pilot hits that the wounds amount to: the row that they have reached."""
    return min(FATAL_HITS - 1, ceil(character.wounds.boxes / max(1, condition_boxes(character))))


def wounds_for(hits: int, character: Character) -> Wounds:
    """The wounds that so many pilot hits amount to: halfway along that row."""
    row = condition_boxes(character)
    return Wounds(lethal=hits * row - row // 2 if hits else 0)
