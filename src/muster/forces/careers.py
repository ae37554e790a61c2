"""An NPC's years of service, and what goes with a level of experience or an officer's rank."""

import datetime
from collections.abc import Mapping
from functools import cache
from math import ceil
from typing import NamedTuple

from muster.character.engine.figures import known_for
from muster.character.engine.replay import price_of_levels
from muster.character.life.lore import Casting, lore_of
from muster.character.model import log
from muster.character.model.build import Wishes
from muster.character.model.character import Character
from muster.character.solver.skill_costs import level_for
from muster.character.solver.skill_picks import picked_up
from muster.character.solver.tastes import pastimes_for, specialty_of
from muster.dice import Dice
from muster.rules.data_files import read_extra
from muster.rules.schema.base import EXPERIENCES, Count, Experience, Level, Model, Name, WeightClass
from muster.rules.schema.factions import Faction

_BEST_GREEN_TARGET = 5
"""Each point better than this is one more level of experience."""


class Pace(Model):
    clan: float
    role: float
    whim: float


class ExperienceLevel(Model):
    months: tuple[Count, Count]
    ranks: tuple[float, float]
    levels: tuple[Count, Count]
    role_target: Count
    role_level: Level
    school_level: Level
    commission: Count


class OfficerGrade(Model):
    experience: Experience
    skills: dict[Name, Level]
    weights: dict[WeightClass, Count] = {}


class Careers(Model):
    pace: Pace
    months_a_grade: tuple[Count, Count]
    levels: dict[Experience, ExperienceLevel]
    grades: tuple[OfficerGrade, ...]


@cache
def careers() -> Careers:
    return read_extra("careers.toml", Careers)


def experience_for(best_target: int) -> Experience:
    """How long a career suits a target that was named rather than rolled."""
    return EXPERIENCES[min(len(EXPERIENCES) - 1, max(0, _BEST_GREEN_TARGET - best_target))]


def _commissions(rank: str, faction: Faction) -> tuple[str, ...]:
    """The officers' ranks from that of a lance's leader up to `rank`; none for a cadet or anyone lower."""
    officers = faction.ranks.officers
    if rank not in officers:
        return ()
    commanding = [officers.index(each) for each in faction.ranks.commands.values() if each in officers]
    return officers[min(commanding, default=0) : officers.index(rank) + 1]


def grade_of(rank: str, faction: Faction) -> OfficerGrade | None:
    grades, steps = careers().grades, len(_commissions(rank, faction))
    return grades[min(steps, len(grades)) - 1] if steps else None


def is_general(rank: str, faction: Faction) -> bool:
    """Whether a rank is above every one that commands a unit, and so serves in none."""
    held = _commissions(rank, faction)
    return rank not in faction.ranks.commands.values() and all(each in held for each in faction.ranks.commands.values())


def ranks_held(rank: str, faction: Faction, is_commissioned: bool = False) -> list[str]:
    """Every rank of a career that ends in `rank`, in order. One who `is_commissioned` left school as an officer."""
    held = list(_commissions(rank, faction))
    if faction.clan:
        # Their other ranks are sidings: the leader of a Nova, or an office of the Clan.
        held = [each for each in held if each == rank or each in faction.ranks.commands.values()]
    if len(held) == 1 and faction.ranks.enlisted and not is_commissioned:
        held.insert(0, _enlisted(careers().levels["Green"].ranks[0], faction))
    return held or [rank]


def enlisted_rank(experience: Experience, faction: Faction, dice: Dice) -> str:
    low, high = careers().levels[experience].ranks
    return _enlisted(dice.between(round(100 * low), round(100 * high)) / 100, faction)


def officers_rank(experience: Experience, faction: Faction) -> str:
    """The rank of someone who left school as an officer, and has served so long."""
    ranks = _commissions(faction.ranks.officers[-1], faction) if faction.ranks.officers else ("",)
    return ranks[min(careers().levels[experience].commission, len(ranks) - 1)]


def _enlisted(share: float, faction: Faction) -> str:
    ranks = faction.ranks.enlisted
    return ranks[int(share * len(ranks))] if ranks else ""


_MONTHS_A_TOUR = 60
_MOST_TOURS = 3
_TOUR_WHIM = 0.2
# How likely each kind of skill is to gain a level in the years of service, before its present level is counted.
_ANY_OWN_SKILL, _PASTIME = 1.0, 2.5
# How far the years take a skill that neither school, rank nor trade calls for.
_HIGHEST_PASTIME, _HIGHEST_SIDELINE = 2, 3


class Career(NamedTuple):
    """What the years are to bring."""

    experience: Experience
    targets: Mapping[str, int]
    ranks: list[str]
    """Every rank held, in order."""
    edge: int = 0


def years_of_service(graduate: Character, career: Career, today: datetime.date, dice: Dice) -> list[log.LogEntry]:
    """Write the log entries that bring each of the targets to exactly its number, and end `today`."""
    goals = _levels_reached(graduate, career, dice)
    spans = _tour_months(graduate, career, dice)
    edges = range(graduate.edge + 1, career.edge + 1)

    # So that the skills which gain one level do not all gain it in the same tour.
    head_starts = {skill: dice.between(0, len(spans) - 1) for skill in goals}
    tours, paid = [], price_of_levels(graduate, {})
    reached = {skill: graduate.level(skill) for skill in goals}
    for done, months in enumerate(spans, 1):
        levels = {
            skill: graduate.level(skill) + ((goal - graduate.level(skill)) * done + head_starts[skill]) // len(spans)
            for skill, goal in goals.items()
        }
        price = price_of_levels(graduate, levels)
        adventure_points = price.adventure_points - paid.adventure_points + dice.between(0, 3)
        if done == len(spans):
            adventure_points += sum(edges) * graduate.rules.advancement.edge_cost
        tours.append(
            log.YearsOfService(
                kind="service",
                months=max(1, months, ceil((price.skill_points - paid.skill_points) / graduate.attributes["lrn"])),
                adventure_points=adventure_points,
                levels={skill: level for skill, level in levels.items() if level > reached[skill]},
            )
        )
        paid, reached = price, levels
    entries = _dated(tours, career.ranks, today, graduate, Casting(dice))
    return [*entries, *(log.RaiseEdge(kind="edge", date=today) for _ in edges)]


def _dated(
    tours: list[log.YearsOfService], ranks: list[str], today: datetime.date, graduate: Character, casting: Casting
) -> list[log.LogEntry]:
    """Give each tour its date and a duty of its time, with promotions between. An officer has one tour in each rank."""
    entries: list[log.LogEntry] = []
    months_ago = sum(tour.months for tour in tours)
    for done, tour in enumerate(tours):
        start = log.months_later(today, -months_ago)
        if 0 < done < len(ranks):
            entries.append(log.Promote(kind="promote", date=start, rank=ranks[done]))
        entries.append(tour.replace(date=start, note=casting.deal(lore_of(graduate, start.year).duties)))
        months_ago -= tour.months
    return entries


def _tour_months(graduate: Character, career: Career, dice: Dice) -> list[int]:
    book = careers()
    pace = 1.0
    if graduate.build.role:
        pace = book.pace.role
    elif graduate.faction.clan:
        pace = book.pace.clan
    months = pace * dice.between(*book.levels[career.experience].months)
    if len(career.ranks) == 1:
        count = min(_MOST_TOURS, 1 + int(months) // _MONTHS_A_TOUR)
        return [round(dice.vary(months / count, _TOUR_WHIM)) for _ in range(count)]
    own_pace = dice.vary(1.0, book.pace.whim)
    spans = [own_pace * dice.between(*book.months_a_grade) for _ in career.ranks]
    spans[-1] /= 2  # The present rank is half served, on average.
    if career.ranks[0] not in graduate.faction.ranks.officers:
        spans = [span / 2 for span in spans]  # A first commission comes sooner.
    stretch = max(1.0, months / sum(spans))
    return [round(span * stretch) for span in spans]


def _levels_reached(graduate: Character, career: Career, dice: Dice) -> dict[str, int]:
    """The levels that the career ends with, where they are higher than the graduate's."""
    rules, role = graduate.rules, graduate.role
    liking = _likely_skills(graduate, dice)
    liking = {skill: n for skill, n in liking.items() if skill not in career.targets and rules.skills.allows(skill)}
    levels = {skill: graduate.level(skill) for skill in liking}
    exact = {skill: level_for(graduate, skill, target) for skill, target in career.targets.items()}
    highest = rules.advancement.highest_level

    pastimes = pastimes_for(graduate)
    if role:
        # The rest of the trade keeps a step or two behind its chief skill, and nothing overtakes that.
        highest = max(1, exact.get(role.skills[0], highest) - 1)
        chief_target = careers().levels[career.experience].role_target
        least = {skill: max(1, level_for(graduate, skill, chief_target + dice.between(1, 3))) for skill in role.skills}
    else:
        least = _expected_of(graduate, career, dice)
    levels |= {skill: max(graduate.level(skill), n) for skill, n in least.items() if rules.skills.allows(skill)}

    for _ in range(dice.between(*careers().levels[career.experience].levels) if liking else 0):
        skill = dice.weighted({skill: weight / (1 + levels[skill]) ** 2 for skill, weight in liking.items()})
        usual = _HIGHEST_PASTIME if skill in pastimes else _HIGHEST_SIDELINE
        if levels[skill] < max(usual, least.get(skill, 0) + 1):
            levels[skill] += 1
    levels = {skill: min(level, highest) for skill, level in levels.items()} | exact
    return {skill: level for skill, level in levels.items() if level > graduate.level(skill)}


def _expected_of(graduate: Character, career: Career, dice: Dice) -> dict[str, int]:
    """The least levels in what the school is known for, the first most of all, and in what the rank needs."""
    level = careers().levels[career.experience].school_level
    least = {skill: max(1, level - bool(place)) for place, skill in enumerate(known_for(graduate))}
    if grade := grade_of(career.ranks[-1], graduate.faction):
        least |= {skill: max(least.get(skill, 0), n + dice.pick((0, 0, 1))) for skill, n in grade.skills.items()}
    return least


def _likely_skills(graduate: Character, dice: Dice) -> dict[str, float]:
    role, mos = graduate.role, specialty_of(graduate, Wishes())
    trade = mos.favours if mos else ()
    if role:
        trade = role.sidelines
    liking = dict.fromkeys([*graduate.levels, *trade], _ANY_OWN_SKILL)
    pastimes = pastimes_for(graduate)
    if pastimes and graduate.levels.keys().isdisjoint(pastimes):
        liking[dice.pick(pastimes)] = _PASTIME
    return liking if role else liking | picked_up(graduate)
