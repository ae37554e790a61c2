"""Height and weight, from BLD, gender and race."""

from muster.character.life.wording import FEMALE, MALE, known_gender
from muster.character.model.character import Character
from muster.dice import Dice
from muster.rules.lore import Lore

_ORDINARY_BLD = 4
# In centimetres.
_HEIGHTS = {FEMALE: 165, MALE: 177, "": 171}
_HEIGHT_A_BLD = 3
_HEIGHT_SPREAD = 7
# In kilograms for each square metre of height.
_SLIGHTEST_BULK = 18.0
_BULK_A_BLD = 1.4
_BULK_SPREAD = 0.05


def draw_stature(character: Character, lore: Lore, dice: Dice) -> dict[str, str]:
    """The build's `height` and `weight`."""
    build = character.build
    bld = character.attributes["bld"] or _ORDINARY_BLD
    height = _HEIGHTS[known_gender(build.gender)] + lore.extra_height.get(build.race, 0)
    height += _HEIGHT_A_BLD * (bld - _ORDINARY_BLD) + dice.between(-_HEIGHT_SPREAD, _HEIGHT_SPREAD)
    bulk = dice.vary(_SLIGHTEST_BULK + _BULK_A_BLD * bld, _BULK_SPREAD)
    return {"height": f"{height} cm", "weight": f"{round(bulk * (height / 100) ** 2)} kg"}
