"""What goes with a level of experience, and with an officer's rank."""

from functools import cache

from muster.dice import Dice
from muster.rules.factions import Faction
from muster.rules.loading import read_extra
from muster.rules.schema import EXPERIENCES, Count, Experience, Level, Model, Name, WeightClass

_BEST_GREEN_TARGET = 5
"""Each point better than this is one more level of experience."""


class Pace(Model):
    clan: float
    role: float


class ExperienceLevel(Model):
    months: tuple[Count, Count]
    ranks: tuple[float, float]
    levels: tuple[Count, Count]
    role_target: Count
    role_level: Level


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
    """Above every rank that commands a unit, and so in none."""
    held = _commissions(rank, faction)
    return rank not in faction.ranks.commands.values() and all(each in held for each in faction.ranks.commands.values())


def ranks_held(rank: str, faction: Faction) -> list[str]:
    """Every rank of a career that ends in `rank`, in order."""
    held = list(_commissions(rank, faction))
    if faction.clan:
        # Their other ranks are sidings: the leader of a Nova, or an office of the Clan.
        held = [each for each in held if each == rank or each in faction.ranks.commands.values()]
    if len(held) == 1 and faction.ranks.enlisted:
        held.insert(0, _enlisted(careers().levels["Green"].ranks[0], faction))
    return held or [rank]


def enlisted_rank(experience: Experience, faction: Faction, dice: Dice) -> str:
    low, high = careers().levels[experience].ranks
    return _enlisted(dice.between(round(100 * low), round(100 * high)) / 100, faction)


def _enlisted(share: float, faction: Faction) -> str:
    ranks = faction.ranks.enlisted
    return ranks[int(share * len(ranks))] if ranks else ""
