"""The levels that come before any is bought: free skills, packages and bonus skills."""

from muster.character.engine.skills import (
    SOURCE_NAMES,
    SOURCES,
    Slots,
    Source,
    known_skills,
    needing_slots,
    open_levels,
    slots_of,
)
from muster.character.model.character import Character, Part
from muster.character.model.problems import Code
from muster.rules.prose.terms import describe_required
from muster.rules.schema.creation import Package
from muster.rules.schema.terms import FreeSkill, SecondPackage
from muster.text import listed


def judge_starting_skills(character: Character) -> None:
    rules = character.rules
    for origin, free in character.terms_of(FreeSkill):
        character.raise_skill(free.skill, f"free from {origin}", free.level)
    if character.build.skills.second_package:
        for _, second in character.terms_of(SecondPackage):
            character.spending["skills"].append(Part("second package", rules.packages[second.package].cost))

    package = rules.packages.get(character.build.training.package or "")
    slots = slots_of(character)
    for source in SOURCES:
        if source == "package" and package and package.skills:
            _grant_fixed_package(character, package)
        else:
            _grant_chosen_skills(character, source, slots.get(source))
    character.starting_levels = dict(character.levels)
    _judge_required_first(character)


def _grant_fixed_package(character: Character, package: Package) -> None:
    for skill, level in package.skills.items():
        character.raise_skill(skill, "package", level)
    if not character.build.skills.package.items() <= package.skills.items():
        cause = f"The {package.name} package is fixed."
        character.flag(Code.SKILLS_FIXED, "skills", "package", cause, "Leave out its skills.")


def _grant_chosen_skills(character: Character, source: Source, slots: Slots | None) -> None:
    filled, name = known_skills(character, source), SOURCE_NAMES[source]
    if slots:
        _judge_slots(character, source, slots)
    elif filled:
        cause = f"This training gives no {name} skills."
        character.flag(Code.SKILLS_NOT_OFFERED, "skills", source, cause, f"Remove {listed(filled, 'and')}.")
    for skill, level in filled.items():
        if slots and slots.skills is not None and skill not in slots.skills:
            cause = f"{skill} cannot be a {name} skill here."
            character.flag(Code.SKILLS_NOT_LISTED, "skills", skill, cause, "Choose one from the list.")
        if skill in character.levels:
            cause = f"{skill} cannot be a {name} skill too ({character.skill_parts[skill][0].origin})."
            character.flag(Code.SKILLS_TWICE, "skills", skill, cause, "Choose another.")
        else:
            character.raise_skill(skill, name, level)


def _judge_slots(character: Character, source: Source, slots: Slots) -> None:
    filled, name = getattr(character.build.skills, source), SOURCE_NAMES[source]
    if sorted(filled.values()) == sorted(slots.levels):
        return
    unfilled = open_levels(slots.levels, filled)
    if len(filled) + len(unfilled) > len(slots.levels):
        cause = f"The {name} skills must be at levels {listed(map(str, slots.levels), 'and')}."
        character.flag(Code.SKILLS_SLOTS, "skills", source, cause, "Change or remove those that are not.")
    else:
        cause = f"There are {name} skills still to choose, at {listed(map(str, unfilled), 'and')}."
        character.flag(Code.SKILLS_UNFILLED, "skills", source, cause, "Choose them.", pending=True)
    if unfilled and unfilled[0] > character.attributes["lrn"]:
        cause = f"A {name} skill at level {unfilled[0]} needs LRN {unfilled[0]}."
        character.flag(Code.SKILLS_ABOVE_LRN, "skills", source, cause, "Raise LRN.")


def _judge_required_first(character: Character) -> None:
    slotted, required = character.build.skills.package, needing_slots(character)
    waiting = [group for group in required if slotted.keys().isdisjoint(group)]
    electives = len(slotted) - (len(required) - len(waiting))
    room = len(character.course.package.slots) - len(slotted) if character.course else 0
    if electives > 0 and len(waiting) > max(room, 0):
        cause = f"An elective may not take a slot while a required skill has none: {describe_required(tuple(waiting))}."
        character.flag(Code.SKILLS_REQUIRED_FIRST, "skills", "", cause, "Give the slot to a required skill.")
