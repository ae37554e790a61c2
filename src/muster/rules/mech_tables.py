"""Which 'Mechs a faction issues."""

from collections import Counter
from functools import cache

from muster.rules.book import Rules
from muster.rules.schema import Rating, WeightClass

_WAYS_ON_2D6 = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)


@cache
def table_column(rules: Rules, weight_class: WeightClass, rating: Rating) -> tuple[str, ...]:
    """The Field Manual's designs for rolls 2 to 12.

    A banned design's cell goes to the next allowed one down, wrapping round.
    """
    column = rules.tables.mech.columns[weight_class][rating]
    return tuple(
        next(design for design in (*column[row:], *column) if not rules.mechs[design].disabled)
        for row in range(len(column))
    )


def mech_odds(rules: Rules, faction_id: str, weight_class: WeightClass, rating: Rating) -> dict[str, int]:
    """Each design with its share of the rolls. Empty if house rules ban them all."""
    faction = rules.faction(faction_id)
    table = faction.mechs_by_rating[rating] if faction.mechs_by_rating else faction.mechs
    if table:
        shares = table[weight_class].items()
        return {design: share for design, share in shares if share and not rules.mechs[design].disabled}
    odds = Counter[str]()
    for design, ways in zip(table_column(rules, weight_class, rating), _WAYS_ON_2D6, strict=True):
        odds[design] += ways
    return dict(odds)
