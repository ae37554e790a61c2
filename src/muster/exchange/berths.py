"""Where in a force each character is, for the formats that list people one by one."""

from collections.abc import Iterable
from typing import NamedTuple

from muster.forces.force import Lance
from muster.forces.order import OrderOfBattle


class Berth(NamedTuple):
    order: OrderOfBattle
    lance: Lance


def berths_in(orders: Iterable[OrderOfBattle]) -> dict[str, Berth]:
    """By the pilot's id. One who is in several forces is shown in the first."""
    berths: dict[str, Berth] = {}
    for order in orders:
        for lance in order.force.lances:
            for pilot in order.in_lance(lance):
                berths.setdefault(pilot.build.id, Berth(order, lance))
    return berths
