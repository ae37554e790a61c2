"""The same pilots by four fan rule sets. A style changes what is printed, never the character."""

from muster.styles.arminas import Arminas
from muster.styles.diplomacy import Diplomacy
from muster.styles.miniatures import Miniatures
from muster.styles.modern import Modern
from muster.styles.style import Style

__all__ = ["SCALES", "STYLES", "Style"]
SCALES = ("lead", "cardboard", "plastic")
STYLES: dict[str, type[Style]] = {
    "modern": Modern,
    "arminas": Arminas,
    "miniatures": Miniatures,
    "diplomacy": Diplomacy,
}
