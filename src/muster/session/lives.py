"""A kit and a life for a stored character who has none, or wants another. Neither is ever given unasked."""

from muster.character.kit.issue import issue_kit
from muster.character.life.proposing import LifeField, propose_life
from muster.character.model.character import Character
from muster.dice import Dice
from muster.session.characters import edit
from muster.session.session import Session


def give_kit(session: Session, seen: Character, dice: Dice | None = None) -> Character:
    """A new issue in place of the old. Purchases stay."""
    return edit(session, seen, issue_kit(seen, dice or Dice()))


def reroll(session: Session, seen: Character, field: LifeField | None, dice: Dice, people: str = "") -> Character:
    """With no field, fills those that are blank."""
    return edit(session, seen, propose_life(seen, dice, [field] if field else None, people))
