"""Skill levels, settled in order: packages, free and bonus skills; levels bought; increments."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from muster.character.model.character import Character, Part
from muster.character.model.problems import Code
from muster.rules.describe import describe_required
from muster.rules.lookup import listed
from muster.rules.terms import (
    BonusSkills,
    Boost,
    ElectiveCap,
    FreeSkill,
    Increment,
    NeedsBought,
    NeedsLevel,
    NeedsTarget,
    SecondPackage,
    Tour,
)

Source = Literal["package", "bonus", "second_package"]
SOURCES: tuple[Source, ...] = get_args(Source)
SOURCE_NAMES: dict[Source, str] = {"package": "package", "bonus": "bonus", "second_package": "second package"}


class Slots(NamedTuple):
    """The levels that one source hands out, and the skills that may take them (None for any)."""

    levels: tuple[int, ...]
    skills: Collection[str] | None


def cost_of(level: int, start: int = 0) -> int:
    """Raising a skill to level n costs n."""
    return max(0, level * (level + 1) - start * (start + 1)) // 2


def slots_of(character: Character) -> dict[Source, Slots]:
    rules = character.rules
    found: dict[Source, Slots] = {}
    package = rules.packages.get(character.build.training.package or "")
    if package and package.slots:
        barred = {term.skill for _, term in character.having(NeedsBought)}
        curriculum = character.curriculum
        listed_skills = [skill for skill in curriculum.skills if skill not in barred] if curriculum else None
        found["package"] = Slots(package.slots, listed_skills)
    if bonuses := [term for _, term in character.having(BonusSkills)]:
        among = [skill for term in bonuses for skill in term.among] if all(term.among for term in bonuses) else None
        found["bonus"] = Slots(tuple(sorted((n for term in bonuses for n in term.levels), reverse=True)), among)
    for _, term in character.having(SecondPackage) if character.build.skills.second_package else ():
        found["second_package"] = Slots(rules.packages[term.package].slots, term.skills)
    return found


def open_levels(levels: Sequence[int], filled: Mapping[str, int]) -> list[int]:
    return sorted((Counter(levels) - Counter(filled.values())).elements(), reverse=True)


def judge_skills(character: Character) -> None:
    _grant_starting_levels(character)
    character.starting_levels = dict(character.levels)
    _judge_required_first(character)
    _buy_levels(character)
    character.bought_levels = dict(character.levels)
    _judge_requirements(character)
    _apply_boost(character)
    for origin, term in character.having(Increment):
        apply_increment(character, origin, term, character.attributes["lrn"])
    for _, tour in character.having(Tour) if character.build.training.cadre_tour else ():
        mos = character.mos
        for skill in dict.fromkeys([*([mos.gunnery, mos.piloting] if mos else []), *tour.skills]):
            character.earn(skill, tour.skill_points)


def _known(character: Character, table: str) -> dict[str, int]:
    levels: dict[str, int] = getattr(character.build.skills, table)
    return {skill: n for skill, n in levels.items() if character.knows("skill", skill, "skills", f"skills.{table}")}


def _grant_starting_levels(character: Character) -> None:
    skills, rules = character.build.skills, character.rules
    for origin, free in character.having(FreeSkill):
        character.raise_skill(free.skill, f"free from {origin}", free.level)
    package = rules.packages.get(character.build.training.package or "")
    is_fixed = package is not None and bool(package.skills)
    if package and is_fixed:
        for skill, level in package.skills.items():
            character.raise_skill(skill, "package", level)
        if not skills.package.items() <= package.skills.items():
            cause = f"The {package.name} package is fixed."
            character.flag(Code.SKILLS_FIXED, "skills", "package", cause, "Leave out its skills.")
    for _, second in character.having(SecondPackage) if skills.second_package else ():
        character.spending["skills"].append(Part("second package", rules.packages[second.package].cost))

    slots = slots_of(character)
    for source in SOURCES[is_fixed:]:
        filled, name = _known(character, source), SOURCE_NAMES[source]
        if source in slots:
            _judge_slots(character, source, slots[source])
        elif filled:
            cause = f"This training gives no {name} skills."
            character.flag(Code.SKILLS_NOT_OFFERED, "skills", source, cause, f"Remove {listed(filled, 'and')}.")
        for skill, level in filled.items():
            allowed = slots[source].skills if source in slots else None
            if allowed is not None and skill not in allowed:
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


def needing_slots(character: Character) -> list[tuple[str, ...]]:
    """The required skills that no free skill or school's purchase already meets."""
    met = {term.skill for _, term in character.having(FreeSkill)}
    met |= {term.skill for _, term in character.having(NeedsBought)}
    return [group for group in (character.curriculum.required if character.curriculum else ()) if met.isdisjoint(group)]


def _judge_required_first(character: Character) -> None:
    slotted, required = character.build.skills.package, needing_slots(character)
    waiting = [group for group in required if slotted.keys().isdisjoint(group)]
    electives = len(slotted) - (len(required) - len(waiting))
    room = len(character.course.package.slots) - len(slotted) if character.course else 0
    if electives > 0 and len(waiting) > max(room, 0):
        cause = f"An elective may not take a slot while a required skill has none: {describe_required(tuple(waiting))}."
        character.flag(Code.SKILLS_REQUIRED_FIRST, "skills", "", cause, "Give the slot to a required skill.")


def _buy_levels(character: Character) -> None:
    skills, lrn = character.build.skills, character.attributes["lrn"]
    for skill, level in _known(character, "bought").items():
        start = character.level(skill)
        if level < start:
            cause = f"{skill} is bought to level {level}, but starts at {start}."
            character.flag(Code.SKILLS_BOUGHT_BELOW, "skills", skill, cause, "Give the level reached, or remove it.")
        elif level > start:
            character.raise_skill(skill, "bought", level - start)
            character.spending["skills"].append(Part(skill, cost_of(level, start)))
            if skill in skills.bonus:
                cause = f"{skill} is a bonus skill, which points cannot raise."
                character.flag(Code.SKILLS_BONUS_RAISED, "skills", skill, cause, "Spend them elsewhere.")
    for skill, level in character.levels.items():
        if level > lrn:
            cause = f"{skill} {level} is above LRN {lrn}."
            character.flag(Code.SKILLS_ABOVE_LRN, "skills", skill, cause, "Lower it, or raise LRN.")
    for _, second in character.having(SecondPackage):
        for skill in skills.second_package:
            if character.level(skill) > second.cap:
                cause = f"{skill} is in the second package, so it may not pass level {second.cap}."
                character.flag(Code.SKILLS_SECOND_CAP, "skills", skill, cause, "Lower it.")


def _judge_requirements(character: Character) -> None:
    def lacks(code: Code, skill: str, cause: str, mend: str) -> None:
        character.flag(code, "skills", skill, cause, mend, pending=True)

    for group in character.curriculum.required if character.curriculum else ():
        if character.levels.keys().isdisjoint(group):
            lacks(Code.SKILLS_REQUIRED, group[0], f"The MOS requires {listed(group)}.", "Take it or buy it.")
    for origin, bought in character.having(NeedsBought):
        if bought.skill not in character.build.skills.bought:
            lacks(Code.SKILLS_MUST_BUY, bought.skill, f"{origin} needs {bought.skill} bought with points.", "Buy it.")
    for origin, least in character.having(NeedsLevel):
        if character.level(least.skill) < least.at_least:
            lacks(
                Code.SKILLS_MINIMUM,
                least.skill,
                f"{origin} needs {least.skill} at level {least.at_least}.",
                "Raise it.",
            )
    for origin, needed in character.having(NeedsTarget):
        if (target := character.target(needed.skill)) > needed.at_most:
            cause = f"{origin} needs {needed.skill} at {needed.at_most}+ or better, not {target}+."
            lacks(Code.SKILLS_TARGET, needed.skill, cause, "Raise the skill or its attributes.")


def _apply_boost(character: Character) -> None:
    skill, boosts = character.build.skills.boost, character.having(Boost)
    if skill is None:
        for origin, _ in boosts:
            character.advise(Code.SKILLS_BOOST_UNUSED, "skills", "", f"{origin}'s free +1 to a skill is unused.")
    elif not boosts:
        character.flag(
            Code.SKILLS_NOT_OFFERED, "skills", "boost", "This training gives no +1 to a skill.", "Remove it."
        )
    elif character.knows("skill", skill, "skills", "skills.boost"):
        origin, boost = boosts[0]
        cap = min(boost.cap, character.attributes["lrn"])
        if character.level(skill) < cap:
            character.raise_skill(skill, origin, 1)
        else:
            cause = f"{origin}'s +1 may not take {skill} past level {cap}."
            character.flag(Code.SKILLS_BOOST_CAP, "skills", skill, cause, "Give it to another skill.")


def apply_increment(character: Character, origin: str, term: Increment, ceiling: int) -> None:
    if character.level(term.skill) < min(term.cap or ceiling, ceiling):
        character.raise_skill(term.skill, origin, 1)


def electives_held(character: Character) -> list[str]:
    """Of "this or that" the one in a slot, or else the higher, is the required skill; the other is an elective."""
    if character.curriculum is None:
        return []
    slotted = character.build.skills.package
    others = [
        skill
        for group in character.curriculum.required
        for skill in sorted(group, key=lambda skill: (skill in slotted, character.level(skill)))[:-1]
    ]
    return [skill for skill in (*character.curriculum.electives, *others) if character.level(skill)]


def judge_elective_cap(character: Character) -> None:
    for origin, term in character.having(ElectiveCap):
        cap = min(map(character.level, term.skills))
        for skill in electives_held(character):
            if character.level(skill) > cap:
                cause = f"At {origin} the elective {skill} may not be above {listed(term.skills)}."
                character.flag(
                    Code.SKILLS_ELECTIVE_CAP, "skills", skill, cause, "Lower it, or raise those.", pending=True
                )
