"""BattleTech Diplomacy: a whole force as one figure."""

from math import ceil

from muster.forces.units import LANCE_SIZE, LANCES
from muster.rules.lookup import listed
from muster.styles.schema import style_figures
from muster.styles.style import Style


def damage_per_turn(pilots: int) -> int:
    """The largest units that the pilots make up, added together. A lance that is short still counts."""
    lances, damage = ceil(pilots / LANCE_SIZE), 0
    for size, count in reversed(LANCES.items()):
        units, lances = divmod(lances, count)
        damage += units * style_figures().diplomacy.damage[size]
    return damage


class Diplomacy(Style):
    usual_layout = "roster"

    @property
    def name(self) -> str:
        return style_figures().diplomacy.name

    def reference(self, pilots: int) -> list[str]:
        data = style_figures().diplomacy
        levels = listed((f"level {level} +{bonus}" for level, bonus in enumerate(data.tech_levels, 1)), "and")
        return [
            f"Damage per turn: {damage_per_turn(pilots)}.",
            f"To both attack and defence: a military academy +{data.academy}; tech {levels}.",
        ]
