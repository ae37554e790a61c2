"""An NPC's years of service, as a few entries in the career log."""

from muster.character.career.replay import price_of_levels
from muster.character.model import log
from muster.character.model.character import Character
from muster.dice import Dice
from muster.forces.people import lore
from muster.rules.book import Rules
from muster.rules.schema import EXPERIENCES, Experience

OFFICERS_SKILLS = ("Leadership", "Tactics", "Strategy")
_MONTHS_A_GRADE = 42
_MONTHS_A_TOUR = 60


def officer_grade(rank: str, rules: Rules) -> int:
    """1 for the lowest officer, and 0 for anyone else."""
    return rules.ranks.officers.index(rank) + 1 if rank in rules.ranks.officers else 0


def months_to_reach(rank: str, rules: Rules) -> int:
    return max(0, officer_grade(rank, rules) - 1) * _MONTHS_A_GRADE


def experience_for(targets: dict[str, int]) -> Experience:
    """How long a career suits targets that were named rather than rolled."""
    return EXPERIENCES[min(3, max(0, 5 - min(targets.values())))]


def years_of_service(
    graduate: Character, experience: Experience, targets: dict[str, int], dice: Dice
) -> tuple[log.YearsOfService, ...]:
    """Entries that bring each of `targets` to exactly its number, and end on the game's first day."""
    career, lrn = lore().careers[experience], graduate.attributes["lrn"]
    levels = _other_levels(graduate, dice.between(*career.levels), targets, dice)
    levels |= {skill: graduate.target(skill) + graduate.level(skill) - target for skill, target in targets.items()}
    levels = {skill: level for skill, level in levels.items() if level > graduate.level(skill)}
    months = max(dice.between(*career.months), months_to_reach(graduate.rank, graduate.rules) + dice.between(3, 36))
    count = min(3, 1 + months // _MONTHS_A_TOUR)

    tours, paid = [], price_of_levels(graduate, {})
    reached = {skill: graduate.level(skill) for skill in levels}
    for tour, duty in enumerate(dice.shuffled(dict.fromkeys(lore().duties, 1.0))[:count], 1):
        now = {skill: n - (n - graduate.level(skill)) * (count - tour) // count for skill, n in levels.items()}
        price = price_of_levels(graduate, now)
        needed = -(-(price.skill_points - paid.skill_points) // lrn)
        tours.append(
            log.YearsOfService(
                kind="service",
                note=duty,
                months=max(1, needed, round(dice.vary(months / count, 0.2))),
                adventure_points=price.adventure_points - paid.adventure_points + dice.between(0, 3),
                levels={skill: level for skill, level in now.items() if level > reached[skill]},
            )
        )
        paid, reached = price, now
    starts = (-sum(tour.months for tour in tours[index:]) for index in range(count))
    return tuple(tour.but(date=log.months_later(log.FIRST_DAY, at)) for tour, at in zip(tours, starts, strict=True))


def _other_levels(graduate: Character, count: int, targets: dict[str, int], dice: Dice) -> dict[str, int]:
    rules, mos = graduate.rules, graduate.mos
    liking = dict.fromkeys(graduate.levels, 1.0) | dict.fromkeys(mos.favours if mos else (), 3.0)
    liking = {skill: n for skill, n in liking.items() if skill not in targets and rules.allows("skill", skill)}
    levels = {skill: graduate.level(skill) for skill in liking}
    grade = officer_grade(graduate.rank, rules)
    for skill, least in zip(OFFICERS_SKILLS, (2 + grade // 2, 1 + grade // 2, grade // 2), strict=True):
        if grade and rules.allows("skill", skill):
            levels[skill] = max(graduate.level(skill), least)
    for _ in range(count if liking else 0):
        levels[dice.weighted({skill: weight / (1 + levels[skill]) ** 2 for skill, weight in liking.items()})] += 1
    return {skill: min(level, rules.advancement.highest_level) for skill, level in levels.items()}
