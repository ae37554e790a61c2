"""Priorities and attributes that suit a course: proposed from nothing, or the nearest to a player's own."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from muster.character.model.build import Build, Wishes
from muster.character.model.problems import Code, Problem
from muster.character.solver.feasibility import obstacle
from muster.character.solver.search import Fit, Search
from muster.character.solver.spreads import LOWEST_SOUND_ATTRIBUTE, Ranking, Spread, best_first, spread_worth
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.schema.base import ATTRIBUTES, COLUMN_NAMES, COLUMNS

_NOTHING_FITS = Problem(Code.WISH_UNMET, "priorities", "", "No priorities and attributes give all that is asked.")
# Changes to REF and ITN hurt a pilot most.
_HURT = Spread(bld=1, ref=2, itn=3, lrn=1, cha=1)


def best_attributes(search: Search, dice: Dice) -> Fit | None:
    """Fill in the priorities and attributes that are missing, so that the build's course can be finished."""
    worth = spread_worth(search.character, search.wishes, dice)

    @cache
    def spreads(points: int) -> list[Spread]:
        return sorted(search.spreads(points, keeping=True), key=worth, reverse=True)

    def is_sound(spread: Spread) -> bool:
        """Whether no attribute is cripplingly low.

        Judged before the school's changes, and never for a value that the player chose.
        """
        race = search.race.changes
        unset = (name for name in ATTRIBUTES if getattr(search.build.attributes, name) is None)
        return all(getattr(spread, name) + race.get(name, 0) >= LOWEST_SOUND_ATTRIBUTE for name in unset)

    rankings = best_first(search.rankings(keeping=True), search.character, search.wishes, dice)
    if search.hopes:
        # They are not worth the 'Mech, or a crippling attribute.
        mounted = [each for each in rankings if each.mech or not rankings[0].mech]
        if found := search.first_fit(mounted, lambda points: [each for each in spreads(points) if is_sound(each)]):
            return found
        search.give_up_hopes()
    return search.first_fit(rankings, spreads)


def why_nothing_fits(search: Search) -> Problem:
    build, rules = search.build, search.rules
    is_all_set = all(value is not None for table in (build.priorities, build.attributes) for _, value in table)
    if is_all_set and (problem := obstacle(build, rules, search.tolerated)):
        return problem
    return search.reason() or _NOTHING_FITS


def refit(build: Build, rules: Rules) -> Build | None:
    """The build with the least change to its priorities and attributes that lets it be finished."""
    search = Search(build, rules, Wishes(), ())
    search.give_up_hopes()
    own_ranking = Ranking(*(getattr(build.priorities, column) or 0 for column in COLUMNS))
    own_spread = Spread(*(search.character.attribute_parts[name][0].amount for name in ATTRIBUTES))
    had_mech = search.character.weight_class is not None

    def spread_upset(spread: Spread) -> tuple[int, int]:
        """How far a spread is from the player's own attributes.

        Squared, since several small cuts hurt less than one deep one. Of equals, the most even is best.
        """
        hurt = sum(weight * (new - old) ** 2 for new, old, weight in zip(spread, own_spread, _HURT, strict=True))
        return hurt, -min(spread)

    def ranking_upset(ranking: Ranking) -> tuple[bool, int, int, int]:
        loses_mech = had_mech and ranking.mech == 0
        attributes_lost = max(0, own_ranking.attributes - ranking.attributes)
        moves = [abs(new - old) for new, old in zip(ranking, own_ranking, strict=True) if new != old]
        return loses_mech, attributes_lost, len(moves), sum(moves)

    @cache
    def spreads(points: int) -> list[Spread]:
        nearest_first = sorted(search.spreads(points, keeping=False), key=spread_upset)
        if own_spread.price(search.prices) <= points:
            return [own_spread, *nearest_first]
        return nearest_first

    found = search.first_fit(sorted(search.rankings(keeping=False), key=ranking_upset), spreads)
    return found.character.build if found else None


def describe_refit(before: Build, after: Build) -> str:
    changes = _describe_changes(dict(before.priorities), dict(after.priorities), COLUMN_NAMES, "priority ")
    attributes = {name: name.upper() for name in ATTRIBUTES}
    changes += _describe_changes(dict(before.attributes), dict(after.attributes), attributes, "")
    return ", ".join(changes)


def _describe_changes(
    before: dict[str, int | None], after: dict[str, int | None], labels: Mapping[Any, str], unit: str
) -> list[str]:
    raised, lowered = [], []
    for key, label in labels.items():
        old, new = before[key] or 0, after[key] or 0
        if new > old:
            raised.append(f"raise {label} to {unit}{new}")
        elif new < old:
            lowered.append(f"lower {label} to {unit}{new}")
    return raised + lowered
