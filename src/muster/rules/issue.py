"""The odds of each design that a faction issues, for every arm."""

from collections import defaultdict
from collections.abc import Mapping

from muster.dice import PLAIN, Dice, odds
from muster.rules.book import Rules
from muster.rules.schema.base import WEIGHT_CLASSES, Arm, Rating, WeightClass


def issue_odds(
    rules: Rules,
    faction: str,
    arm: Arm,
    *,
    weight_class: WeightClass | None = None,
    rating: Rating = "D",
    year: int | None = None,
    vtol: bool | None = None,
) -> Mapping[str, float]:
    """Each design with its share of the rolls. Empty if house rules ban them all, or for a 'Mech of no class.

    Designs of a later `year` are left out, unless the table has no others. `vtol` says that a vehicle must be one, or
    must not. Without a `weight_class`, a vehicle's is rolled as a lance's is.
    """
    if arm == "mech":
        return rules.mech_odds(faction, weight_class, rating, year) if weight_class else {}
    table = rules.issue_table(faction)
    if arm == "suit":
        return _available(table.suits, rules, year)
    if arm == "fighter":
        fighters = _available(table.fighters, rules, year)
        return _nearest_in_weight(fighters, weight_class, rules) if weight_class else fighters

    def vehicles(column: Mapping[str, int]) -> dict[str, float]:
        fitting = {name: share for name, share in column.items() if vtol in (None, rules.machines[name].is_vtol)}
        return _available(fitting, rules, year)

    if vtol:
        return vehicles(table.vehicles.get("VTOL") or table.vehicles["Light"])
    if weight_class:
        return vehicles(table.vehicles[weight_class])
    together: dict[str, float] = defaultdict(float)
    for total, chance in odds(PLAIN).items():
        column = vehicles(table.vehicles[rules.tables.lance_weight.results[total - 2]])
        for name, share in column.items():
            together[name] += float(chance) * share / sum(column.values())
    return dict(together)


def draw_design(shares: Mapping[str, float], dice: Dice) -> str | None:
    return dice.weighted(shares) if shares else None


def _available(shares: Mapping[str, int], rules: Rules, year: int | None) -> dict[str, float]:
    allowed = [name for name, share in shares.items() if share and not rules.machines[name].disabled]
    return {name: shares[name] for name in rules.machines.in_service(allowed, year) or allowed}


def _nearest_in_weight(shares: dict[str, float], wanted: WeightClass, rules: Rules) -> dict[str, float]:
    """The tables of fighters have no classes, and there is no assault fighter."""
    place = WEIGHT_CLASSES.index
    gaps = {name: abs(place(rules.machines[name].weight_class or wanted) - place(wanted)) for name in shares}
    return {name: share for name, share in shares.items() if gaps[name] == min(gaps.values())}
