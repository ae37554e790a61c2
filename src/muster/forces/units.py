"""How a faction's lances or Stars add up to larger units, and what they are called."""

from collections.abc import Sequence
from typing import NamedTuple

from muster.errors import InputError
from muster.forces.force import Lance, Seat
from muster.rules.describe import ordinal
from muster.rules.factions import Faction
from muster.rules.lookup import listed
from muster.rules.schema import WeightClass

LANCE_SIZE = 4
LANCES = {"lance": 1, "company": 3, "battalion": 9, "regiment": 27}
STARS = {"star": 1, "binary": 2, "trinary": 3, "cluster": 9}
SIZES = (*LANCES, *STARS)
_STAR_NAMES = ("Alpha", "Bravo", "Charlie")


class Echelons(NamedTuple):
    """What one force calls the units that nest within it. A small force lacks the higher ones."""

    lance: str
    company: str | None = None
    battalion: str | None = None


def titled(size: str) -> str:
    """`str.title` would spoil a "level II"."""
    return size[:1].upper() + size[1:]


def nearest_size(size: str, faction: Faction) -> str:
    """The faction's own unit of that size: a Star for a lance. Of two that are as near, the larger."""
    if size in faction.units:
        return size
    if size not in SIZES:
        raise InputError(f"There is no unit size {size!r}.", f"Choose from {listed(faction.units)}.")
    wanted = (LANCES | STARS)[size]
    return min(reversed(faction.units), key=lambda own: abs(faction.units[own] - wanted))


def size_of(lances: int, faction: Faction) -> str:
    """The largest unit that so many lances fill."""
    filled = [size for size, count in faction.units.items() if count <= lances]
    return filled[-1] if filled else next(iter(faction.units))


def nested_sizes(lances: int, faction: Faction) -> list[str]:
    """From the lance up to the whole force, each made of whole units of the one before: a Cluster has no Binaries."""
    sizes = [size_of(lances, faction)]
    for size, count in reversed(faction.units.items()):
        above = faction.units[sizes[0]]
        if count < above and above % count == 0:
            sizes.insert(0, size)
    return sizes


def echelons_of(lances: int, faction: Faction) -> Echelons:
    return Echelons(*nested_sizes(lances, faction)[: len(Echelons._fields)])


def leaders_rank(lance: int, lances: int, faction: Faction) -> str:
    """Of whoever leads this lance in a force as it is rolled: each commander rides with the unit's first lance."""
    led = [size for size in nested_sizes(lances, faction) if lance % faction.units[size] == 0]
    return faction.ranks.commands.get(led[-1], "") if led else ""


def arrange(seating: Sequence[tuple[WeightClass | None, Sequence[Seat]]], faction: Faction) -> tuple[Lance, ...]:
    """Names lances, each given as its weight class and seats, and puts them in companies and battalions."""
    echelons = echelons_of(len(seating), faction)
    in_company = faction.units[echelons.company] if echelons.company else len(seating)
    in_battalion = faction.units[echelons.battalion] if echelons.battalion else len(seating)
    lances = []
    for index, (weight_class, seats) in enumerate(seating):
        is_lettered = faction.clan and in_company <= len(_STAR_NAMES)
        mark = _STAR_NAMES[index % in_company] if is_lettered else ordinal(index + 1)
        lances.append(
            Lance(
                name=f"{mark} {titled(echelons.lance)}",
                company=index % in_battalion // in_company + 1 if echelons.company else None,
                battalion=index // in_battalion + 1 if echelons.battalion else None,
                weight_class=weight_class,
                seats=tuple(seats),
            )
        )
    return tuple(lances)
