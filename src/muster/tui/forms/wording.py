"""How dialogs name whom they are about."""

from collections.abc import Sequence

from muster.character.model.character import Character
from muster.rules.describe import counted


def name_of(characters: Sequence[Character]) -> str:
    return characters[0].build.name if len(characters) == 1 else counted(len(characters), "character")
