"""The same pilots by four fan rule sets. A style changes what is printed, never the character."""

from muster.styles.arminas import Arminas
from muster.styles.modern import Modern
from muster.styles.small_sets import Diplomacy, Miniatures
from muster.styles.style import SCALES, Style

__all__ = ["SCALES", "STYLES", "Style", "style_named"]
STYLES: dict[str, type[Style]] = {
    "modern": Modern,
    "arminas": Arminas,
    "miniatures": Miniatures,
    "diplomacy": Diplomacy,
}


def style_named(key: str | None, scale: str | None = None, roll_skills: bool = False) -> Style:
    """The style with this key, or plain BattleTech if there is none."""
    return STYLES.get(key or "", Style)(scale or SCALES[0], roll_skills)
