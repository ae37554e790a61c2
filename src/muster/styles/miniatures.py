"""BattleTechnology's variant 0204-A: hexes as centimetres."""

from muster.rules.models import Mech
from muster.styles.schema import style_figures
from muster.styles.style import Style

_RANGES = (*range(1, 13), 14, 15, 18, 19, 21, 22, 23)


class Miniatures(Style):
    heeds_scale = True

    @property
    def name(self) -> str:
        return f"{style_figures().miniatures.name}, {self.scale} scale"

    def centimetres(self, hexes: int) -> int:
        data = style_figures().miniatures
        return round(hexes * data.hex_centimetres * data.scales[self.scale])

    def movement(self, mech: Mech) -> str:
        return "/".join(str(self.centimetres(hexes)) for hexes in mech.move) + " cm"

    def table(self) -> list[list[str]]:
        return [["Hexes", *map(str, _RANGES)], ["cm", *(str(self.centimetres(hexes)) for hexes in _RANGES)]]
