"""Rolls a new machine for someone who has a career, on the table of their regiment or faction."""

from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

from muster.character.engine.issue import issue_for
from muster.character.engine.service import column_read, may_read, uses_assignment_table
from muster.character.model.character import Character
from muster.character.model.log import ChangeMech
from muster.dice import Dice
from muster.errors import MusterError
from muster.rules.schema.base import WEIGHT_CLASSES
from muster.rules.schema.creation import Mos

_SIDES = 1000
"""Only the Field Manual's table is for 2D6. The others list shares, some of them under one in a hundred."""


def piloting_mos(character: Character) -> Mos | None:
    """The MOS whose machines the character would be issued. None for someone who is issued none."""
    in_hand = character.rules.mos_for(character.machine.kind) if character.machine else None
    found = (in_hand, character.mos, character.mos_by_skills())
    return next((mos for mos in found if mos and mos.machine not in (None, "ship")), None)


def roll_machine(character: Character, dice: Dice) -> ChangeMech:
    """The entry that issues it, with the dice. A 'Mech is of the class of their last one."""
    mos, name = piloting_mos(character), character.build.name
    if mos is None:
        raise MusterError(f"{name} is trained for no machine that is issued.", "Name one with --mech.")
    weight_class = character.weight_class or WEIGHT_CLASSES[0]
    year = character.today.year if character.today and character.build.kind == "npc" else None
    if mos.machine == "mech" and uses_assignment_table(character):
        chosen = column_read(character)
        rating = chosen if may_read(character, chosen) else character.equipment_rating
        column = character.rules.assignment_column(weight_class, rating)
        old_enough = character.rules.machines.in_service(column, year) or column
        while (design := column[sum(faces := dice.roll(2)) - 2]) not in old_enough:
            continue
        return ChangeMech(kind="mech", design=design, dice=faces, table=f"{weight_class} 'Mechs, column {rating}")

    shares = issue_for(replace(character, weight_class=weight_class), mos, year)
    if not shares:
        raise MusterError(f"The house rules ban every design on {name}'s table.", "Name one with --mech.")
    ends, drawn = list(accumulate(shares.values())), dice.between(1, _SIDES)
    design = list(shares)[bisect_left(ends, ends[-1] * (drawn - 0.5) / _SIDES)]
    return ChangeMech(kind="mech", design=design, d1000=drawn, table=f"the table of {character.faction.label}")
