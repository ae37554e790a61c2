"""`options`, and options gathered as a player weighs them: by school, by advantage, by skill."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, get_args

from muster.character.choices.advantages import AdvantageChoices, PurchaseOption
from muster.character.choices.basics import AttributeChoices, PriorityChoices
from muster.character.choices.option import Choices, Option
from muster.character.choices.school import CourseOption, KensaiChoices, SchoolChoices
from muster.character.choices.service import MechChoices, RegimentChoices
from muster.character.choices.skills import SkillChoices
from muster.character.engine.rolls import entrance_odds
from muster.character.engine.service import column_read
from muster.character.model.build import Build, Purchase, Wishes
from muster.character.model.character import Character
from muster.character.model.problems import STEPS, Step
from muster.character.solver.skill_picks import liking_for
from muster.character.solver.tastes import tastes
from muster.dice import PLAIN, Dice, odds
from muster.errors import InputError
from muster.rules.book import Rules
from muster.rules.schema.base import Characteristic
from muster.rules.schema.creation import Regiment, School
from muster.rules.schema.terms import NeedsSchool, Sphere, sphere_of
from muster.text import listed

_BY_STEP: dict[Step, type[Choices]] = {
    choices.STEP: choices
    for choices in (
        PriorityChoices,
        AttributeChoices,
        SchoolChoices,
        SkillChoices,
        KensaiChoices,
        AdvantageChoices,
        RegimentChoices,
        MechChoices,
    )
}


def options(build: Build, rules: Rules, step: Step) -> list[Option]:
    """List what may be chosen at a step.

    An option with no `reason` can still end in a legal character, given the earlier steps and the dice.
    """
    if step not in STEPS:
        raise InputError(f"There is no step {step!r}.", f"Choose from {listed(_BY_STEP)}.")
    return list(_BY_STEP[step](build, rules).all()) if step in _BY_STEP and not build.as_written else []


_MOST_SUGGESTED = 12


@dataclass
class SchoolOverview:
    key: str
    school: School
    courses: list[CourseOption]
    """The likeliest first: with the package that a rejection left, and the specialty that the player has."""
    chance: Fraction | None
    """Of passing its entrance roll; None if it has none. Unless `school.entrance`, only some courses have the roll."""

    @property
    def selected(self) -> bool:
        return any(option.selected for option in self.courses)

    @property
    def likeliest(self) -> CourseOption:
        """The course that stands for the school. It is closed only if they all are."""
        return next((option for option in self.courses if not option.reason), self.courses[0])


def school_overviews(choices: SchoolChoices) -> list[SchoolOverview]:
    character = choices.character
    chances = {each.course.school_id: each.chance for each in entrance_odds(character)}
    kept_package = character.build.training.package if character.admission == "rejected" else None

    def unlikeliness(option: CourseOption) -> tuple[bool, bool, bool, int]:
        course = option.course
        is_own_specialty = course.mos is character.mos if character.mos else course.mos.machine == "mech"
        return (
            not option.selected,
            kept_package not in (None, course.package_id),
            not is_own_specialty,
            -course.package.cost,
        )

    found: dict[str, SchoolOverview] = {}
    for option in choices.courses():
        key = option.course.school_id
        found.setdefault(key, SchoolOverview(key, option.course.school, [], chances.get(key))).courses.append(option)
    for overview in found.values():
        overview.courses.sort(key=unlikeliness)
    return list(found.values())


class SkillOffer(NamedTuple):
    """What one more level of a skill would cost and give."""

    skill: str
    characteristic: Characteristic
    cost: int
    target: int


def skill_offer(choices: SkillChoices, skill: str) -> SkillOffer:
    character = choices.so_far
    cost = character.bought_levels.get(skill, 0) + 1
    return SkillOffer(skill, character.characteristic_of(skill), cost, character.target(skill) - 1)


def skills_worth_buying(choices: SkillChoices, wishes: Wishes, seed: int) -> list[str]:
    """Those that suit the character and have no slot. They hold still as levels are bought."""
    slotted = {slot.skill for slot in choices.slots()}
    liking = liking_for(choices.so_far, wishes, Dice(seed))
    indifference = min(liking.values(), default=0)
    apt = dict.fromkeys([*(skill for skill in liking if liking[skill] > indifference), *tastes().worldly])
    return [skill for skill in apt if skill not in slotted and choices.rules.skills.allows(skill)][:_MOST_SUGGESTED]


def is_required(character: Character, skill: str) -> bool:
    return character.curriculum is not None and any(skill in group for group in character.curriculum.required)


def cheapest_way_to_buy(choices: AdvantageChoices, name: str) -> PurchaseOption | None:
    """The option that stands for an advantage as a whole, before a skill or a subject is picked."""
    rule = choices.rules.advantages[name]
    held = {purchase.detail for purchase in choices.build.advantages if purchase.name == name}
    details = [detail for detail in choices.details(name) if detail not in held]
    if rule.detail == "skill":  # What it costs depends only on whether it is a combat skill.
        details = list(
            {getattr(choices.rules.skills.entry(skill), "combat", False): skill for skill in details}.values()
        )
    elif rule.detail == "subject":
        details.append("someone new")
    ways = [choices.buying(Purchase(name=name, points=1 if rule.levels else None, detail=each)) for each in details]
    return next((way for way in ways if not way.reason), ways[0] if ways else None)


def benefits_of(regiment: Regiment) -> list[Sphere]:
    """Where in a character's life its rules are felt."""
    felt = {sphere_of(term) for term in (*regiment.terms, *regiment.pledge) if not isinstance(term, NeedsSchool)}
    return [sphere for sphere in get_args(Sphere) if sphere in felt]


class MechChance(NamedTuple):
    design: str
    chance: Fraction
    totals: tuple[int, ...]


def mech_chart(character: Character) -> list[MechChance]:
    """The column that the 'Mech roll is read in, the likeliest design first. Empty for one who makes no roll."""
    if character.mech_by == "free" or character.weight_class is None:
        return []
    totals: dict[str, list[int]] = {}
    for total, design in enumerate(
        character.rules.assignment_column(character.weight_class, column_read(character)), 2
    ):
        totals.setdefault(design, []).append(total)
    chart = [
        MechChance(design, sum((odds(PLAIN)[total] for total in rolls), Fraction(0)), tuple(rolls))
        for design, rolls in totals.items()
    ]
    return sorted(chart, key=lambda row: -row.chance)
