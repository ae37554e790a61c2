"""Which troopers share a squad of battlesuits."""

from collections.abc import Iterable, Sequence

from muster.character.model.character import Character
from muster.rules.machines.model import Suit
from muster.text import listed


def is_trooper(pilot: Character) -> bool:
    return isinstance(pilot.machine, Suit)


def in_squads(pilots: Iterable[tuple[Character, int | None]]) -> list[list[Character]]:
    """Group troopers who have the same suit, and leave others alone. One with a number keeps to that squad."""
    units: list[tuple[int | None, list[Character]]] = []
    for pilot, number in pilots:
        fitting = (unit for its, unit in units if number in (None, its) and has_room_for(unit, pilot))
        if is_trooper(pilot) and (squad := next(fitting, None)):
            squad.append(pilot)
        else:
            units.append((number, [pilot]))
    return [unit for _, unit in units]


def squad_size(trooper: Character) -> int:
    return trooper.machine.troopers if isinstance(trooper.machine, Suit) else 1


def has_room_for(squad: Sequence[Character], pilot: Character) -> bool:
    suit = squad[0].machine
    return bool(suit and pilot.machine and suit.is_same_design(pilot.machine)) and len(squad) < squad_size(squad[0])


def remarks_on_models(pilots: Iterable[Character]) -> list[str]:
    """Players who each chose a weapon for their Kage may not expect a squad each."""
    models: dict[str, dict[str, str]] = {}
    for pilot in pilots:
        if isinstance(suit := pilot.machine, Suit) and suit.chassis:
            models.setdefault(suit.chassis, {}).setdefault(suit.model, pilot.build.name)
    return [
        f"{listed(wearers.values(), 'and')} have different models of the {chassis}, so they are in different squads. "
        "Give them the same model to make one."
        for chassis, wearers in models.items()
        if len(wearers) > 1
    ]
