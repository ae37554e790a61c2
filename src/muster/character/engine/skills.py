"""Skill slots, the levels that are bought, increments, and the Kensai Kami."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from muster.character.model.character import Character, Part
from muster.character.model.problems import Code
from muster.rules.schema.terms import (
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
from muster.text import listed

Source = Literal["package", "bonus", "second_package"]
SOURCES: tuple[Source, ...] = get_args(Source)
SOURCE_NAMES: dict[Source, str] = {"package": "package", "bonus": "bonus", "second_package": "second package"}


class Slots(NamedTuple):
    """The levels that one source hands out, and the skills that may take them (None for any)."""

    levels: tuple[int, ...]
    skills: Collection[str] | None


def cost_of(level: int, start: int = 0) -> int:
    """The points that some levels cost. Raising a skill to level n costs n."""
    return max(0, level * (level + 1) - start * (start + 1)) // 2


def slots_of(character: Character) -> dict[Source, Slots]:
    rules = character.rules
    found: dict[Source, Slots] = {}
    package = rules.packages.get(character.build.training.package or "")
    if package and package.slots:
        barred = {term.skill for _, term in character.terms_of(NeedsBought)}
        curriculum = character.curriculum
        listed_skills = [skill for skill in curriculum.skills if skill not in barred] if curriculum else None
        found["package"] = Slots(package.slots, listed_skills)
    if bonuses := [term for _, term in character.terms_of(BonusSkills)]:
        among = [skill for term in bonuses for skill in term.among] if all(term.among for term in bonuses) else None
        found["bonus"] = Slots(tuple(sorted((n for term in bonuses for n in term.levels), reverse=True)), among)
    if character.build.skills.second_package:
        for _, term in character.terms_of(SecondPackage):
            found["second_package"] = Slots(rules.packages[term.package].slots, term.skills)
    return found


def open_levels(levels: Sequence[int], filled: Mapping[str, int]) -> list[int]:
    return sorted((Counter(levels) - Counter(filled.values())).elements(), reverse=True)


def judge_skills(character: Character) -> None:
    """Add the levels that were bought, and check every skill. Call it after `judge_starting_skills`."""
    _buy_levels(character)
    character.bought_levels = dict(character.levels)
    _judge_requirements(character)
    _apply_boost(character)
    for origin, term in character.terms_of(Increment):
        apply_increment(character, origin, term, character.attributes["lrn"])
    if character.build.training.cadre_tour:
        _earn_on_tour(character)


def _earn_on_tour(character: Character) -> None:
    mos = character.mos
    chief_skills = [mos.gunnery, mos.piloting] if mos else []
    for _, tour in character.terms_of(Tour):
        for skill in dict.fromkeys([*chief_skills, *tour.skills]):
            character.earn(skill, tour.skill_points)


def known_skills(character: Character, table: str) -> dict[str, int]:
    levels: dict[str, int] = getattr(character.build.skills, table)
    return {
        skill: n
        for skill, n in levels.items()
        if character.check_name(character.rules.skills, skill, "skills", f"skills.{table}")
    }


def needing_slots(character: Character) -> list[tuple[str, ...]]:
    """The required skills that no free skill or school's purchase already meets."""
    met = {term.skill for _, term in character.terms_of(FreeSkill)}
    met |= {term.skill for _, term in character.terms_of(NeedsBought)}
    return [group for group in character.required_skills if met.isdisjoint(group)]


def _buy_levels(character: Character) -> None:
    skills, lrn = character.build.skills, character.attributes["lrn"]
    for skill, level in known_skills(character, "bought").items():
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
    for _, second in character.terms_of(SecondPackage):
        for skill in skills.second_package:
            if character.level(skill) > second.cap:
                cause = f"{skill} is in the second package, so it may not pass level {second.cap}."
                character.flag(Code.SKILLS_SECOND_CAP, "skills", skill, cause, "Lower it.")


def _judge_requirements(character: Character) -> None:
    def lacks(code: Code, skill: str, cause: str, hint: str) -> None:
        character.flag(code, "skills", skill, cause, hint, pending=True)

    for group in character.required_skills:
        if character.levels.keys().isdisjoint(group):
            lacks(Code.SKILLS_REQUIRED, group[0], f"The MOS requires {listed(group)}.", "Take it or buy it.")
    for origin, bought in character.terms_of(NeedsBought):
        if bought.skill not in character.build.skills.bought:
            lacks(Code.SKILLS_MUST_BUY, bought.skill, f"{origin} needs {bought.skill} bought with points.", "Buy it.")
    for origin, least in character.terms_of(NeedsLevel):
        if character.level(least.skill) < least.at_least:
            lacks(
                Code.SKILLS_MINIMUM,
                least.skill,
                f"{origin} needs {least.skill} at level {least.at_least}.",
                "Raise it.",
            )
    for origin, needed in character.terms_of(NeedsTarget):
        if (target := character.target(needed.skill)) > needed.at_most:
            cause = f"{origin} needs {needed.skill} at {needed.at_most}+ or better, not {target}+."
            lacks(Code.SKILLS_TARGET, needed.skill, cause, "Raise the skill or its attributes.")


def _apply_boost(character: Character) -> None:
    skill, boosts = character.build.skills.boost, character.terms_of(Boost)
    if skill is None:
        for origin, _ in boosts:
            character.advise(Code.SKILLS_BOOST_UNUSED, "skills", "", f"{origin}'s free +1 to a skill is unused.")
    elif not boosts:
        character.flag(
            Code.SKILLS_NOT_OFFERED, "skills", "boost", "This training gives no +1 to a skill.", "Remove it."
        )
    elif character.check_name(character.rules.skills, skill, "skills", "skills.boost"):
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
    """The elective skills that the character has.

    Of "this or that" the one in a slot, or else the higher, is the required skill; the other is an elective.
    """
    if character.curriculum is None:
        return []
    slotted = character.build.skills.package
    others = []
    for group in character.required_skills:
        *lesser, _ = sorted(group, key=lambda skill: (skill in slotted, character.level(skill)))
        others += lesser
    return [skill for skill in (*character.curriculum.electives, *others) if character.level(skill)]


def judge_elective_cap(character: Character) -> None:
    for origin, term in character.terms_of(ElectiveCap):
        cap = min(map(character.level, term.skills))
        for skill in electives_held(character):
            if character.level(skill) > cap:
                cause = f"At {origin} the elective {skill} may not be above {listed(term.skills)}."
                character.flag(
                    Code.SKILLS_ELECTIVE_CAP, "skills", skill, cause, "Lower it, or raise those.", pending=True
                )


def judge_kensai_kami(character: Character) -> None:
    training, rule = character.build.training, character.rules.kensai_kami
    if all(map(character.level, rule.skills)) and not rule.disabled and character.faction.has_kensai_kami:
        character.kensai_target = sum(map(character.target, rule.skills)) + 1
    if not (training.kensai_kami and character.faction.has_kensai_kami):
        return

    dice, target = training.kensai_kami_dice, character.kensai_target
    if rule.disabled:
        character.flag(Code.NAME_BANNED, "kensai-kami", rule.name, f"The house rules ban the {rule.name}.", "Decline.")
    elif target is None:
        cause = f"The {rule.name} needs {listed(rule.skills, 'and')}."
        character.flag(Code.KENSAI_KAMI_SKILLS, "kensai-kami", "", cause, "Learn them, or decline the place.")
    elif len(dice) != 2:
        cause = f"The {rule.name} roll is not on record: {target}+ on 2D6."
        character.flag(Code.KENSAI_KAMI_UNROLLED, "kensai-kami", "", cause, "Roll it, or decline the place.")
    elif sum(dice) < target:
        cause = f"The {rule.name} offers no place: {sum(dice)} is not above {target - 1}, the sum of the two targets."
        character.flag(Code.KENSAI_KAMI_ROLL, "kensai-kami", "", cause, "Improve those skills, or decline the place.")
    character.spending["advantages"].append(Part(rule.name, rule.advantage_points))
    attend(character, character.attributes["lrn"])


def attend(character: Character, highest_level: int) -> None:
    rule = character.rules.kensai_kami
    character.kensai_kami = True
    character.take_terms(rule.name, rule.terms)
    for term in rule.terms:
        if isinstance(term, Increment):
            apply_increment(character, rule.name, term, highest_level)
