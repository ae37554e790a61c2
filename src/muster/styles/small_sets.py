"""Two fan rule sets that only convert figures: BattleTechnology's variant 0204-A, and BattleTech Diplomacy."""

from math import ceil

from muster.forces.force import LANCE_SIZE, LANCES
from muster.rules.machines.model import Machine
from muster.styles.style import Style, style_figures
from muster.text import listed

_RANGES = (*range(1, 13), 14, 15, 18, 19, 21, 22, 23)


class Miniatures(Style):
    """The miniatures rules, which give hexes as centimetres."""

    heeds_scale = True

    @property
    def name(self) -> str:
        return f"{style_figures().miniatures.name}, {self.scale} scale"

    def centimetres(self, hexes: int) -> int:
        data = style_figures().miniatures
        return round(hexes * data.hex_centimetres * data.scales[self.scale])

    def movement(self, mech: Machine) -> str:
        return "/".join(str(self.centimetres(hexes)) for hexes in mech.move) + " cm"

    def table(self) -> list[list[str]]:
        return [["Hexes", *map(str, _RANGES)], ["cm", *(str(self.centimetres(hexes)) for hexes in _RANGES)]]


def damage_per_turn(pilots: int) -> int:
    """The largest units that the pilots make up, added together. A lance that is short still counts."""
    lances, damage = ceil(pilots / LANCE_SIZE), 0
    for size, count in reversed(LANCES.items()):
        units, lances = divmod(lances, count)
        damage += units * style_figures().diplomacy.damage[size]
    return damage


class Diplomacy(Style):
    """A whole force as one figure."""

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
