"""BattleTech's pilot hits, and the boxes of a condition monitor.

Our own reading: a hit is a row of the monitor, since the five of each have the same consciousness targets.
"""

from math import ceil

from muster.character.figures import condition_boxes
from muster.character.model.character import Character, Wounds

FATAL_HITS = 6


def hits_of(character: Character) -> int:
    """The row that the wounds have reached."""
    return min(FATAL_HITS - 1, ceil(character.wounds.boxes / max(1, condition_boxes(character))))


def wounds_for(hits: int, character: Character) -> Wounds:
    """Halfway along that row."""
    row = condition_boxes(character)
    return Wounds(lethal=hits * row - row // 2 if hits else 0)
