"""A force as it is stored, and how a faction's lances or Stars add up to larger units."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, model_validator

from muster.character.model.build import FORMAT
from muster.character.model.record import Id, Number, Record
from muster.errors import InputError
from muster.rules.book import HouseRules
from muster.rules.schema.base import (
    ARMS,
    DEFAULT_FACTION,
    Arm,
    Count,
    Experience,
    FactionId,
    MachineKind,
    Name,
    Rating,
    RegimentName,
    WeightClass,
)
from muster.rules.schema.factions import Faction, Formation
from muster.text import capitalised, listed, ordinal

MOST_LANCES = 200
_BEFORE_ARMS = 2
MOST_SEATS = 60
"""In one lance, counting the fallen who stay on its rolls."""


class Seat(Record):
    pilot: Id = ""
    weight_class: WeightClass | None = None
    arm: Arm | None = None
    """What it was rolled or listed for, if not a 'Mech. A seat for a suit stands for a whole squad."""
    squad: Count | None = None
    """For a trooper who shares a squad with others, which one, so that a death does not deal them out anew."""


class Lance(Record):
    """A lance or a Star. In a Clan's force, `company` numbers the Binary or Trinary, and `battalion` the Cluster."""

    name: Name
    company: Number | None = None
    battalion: Number | None = None
    company_name: Name | None = None
    battalion_name: Name | None = None
    """Without a name, a unit is called by its number."""
    led_by: Id | None = None
    """The pilot chosen to lead it, unless the force's commander rides with it."""
    weight_class: WeightClass | None = None
    strength: Number | None = None
    """In a force that was rolled to a Battle Value, the units that it has when full."""
    seats: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=MOST_SEATS)]


class SeatIndex(NamedTuple):
    lance: int
    seat: int


class Force(Record):
    """A force as it is stored.

    Its experience and weight classes are as they were rolled. `OrderOfBattle` has those of its present pilots.
    """

    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    kind: Literal["force"] = "force"
    id: Id = ""
    name: Name
    seed: int = 0
    faction: FactionId = DEFAULT_FACTION
    regiment: RegimentName | None = None
    experience: Experience
    equipment_rating: Rating
    led_by: Id = ""
    """The pilot chosen to command. Without one, the senior pilot does."""
    balanced_to: Annotated[int, Field(ge=1, le=10**9)] | None = None
    """The Battle Value that it was rolled to, which newcomers are rolled to keep."""
    lances: Annotated[tuple[Lance, ...], Field(min_length=1, max_length=MOST_LANCES)]
    house_rules: HouseRules | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_arms(cls, tables: Any) -> Any:
        """Format 2 had no `arm`. In a force that it rolled, a lance with no weight class is a Star of Elementals."""
        with suppress(KeyError, TypeError, AttributeError):  # Validation will say what is wrong with it.
            if tables["format"] == _BEFORE_ARMS and tables["seed"] and not tables["lances"][0].get("weight_class"):
                lances = [
                    lance | {"seats": [seat | {"arm": "suit"} for seat in lance["seats"]]} for lance in tables["lances"]
                ]
                return tables | {"format": FORMAT, "lances": lances}
        return tables

    def places(self) -> Iterator[SeatIndex]:
        return (SeatIndex(at, seat) for at, lance in enumerate(self.lances) for seat in range(len(lance.seats)))

    def seat(self, place: SeatIndex) -> Seat:
        return self.lances[place.lance].seats[place.seat]

    def pilot_ids(self) -> list[str]:
        return [seat.pilot for lance in self.lances for seat in lance.seats if seat.pilot]

    def seating(self, seats: Mapping[SeatIndex, Seat]) -> "Force":
        lances = (
            lance.replace(seats=tuple(seats.get(SeatIndex(at, index), seat) for index, seat in enumerate(lance.seats)))
            for at, lance in enumerate(self.lances)
        )
        return self.replace(lances=tuple(lances))

    def with_ids(self, new_ids: Mapping[str, str]) -> "Force":
        seats = {place: self.seat(place) for place in self.places()}
        changed = {
            place: seat.replace(pilot=new_ids[seat.pilot]) for place, seat in seats.items() if seat.pilot in new_ids
        }
        lances = (
            lance.replace(led_by=new_ids[lance.led_by] or None) if lance.led_by and lance.led_by in new_ids else lance
            for lance in self.seating(changed).lances
        )
        return self.replace(lances=tuple(lances), led_by=new_ids.get(self.led_by, self.led_by))

    def without_seats_of(self, pilots: Container[str]) -> "Force":
        """A lance that is left with no seat goes too."""
        lances = [
            lance.replace(seats=seats)
            for lance in self.lances
            if (seats := tuple(seat for seat in lance.seats if seat.pilot not in pilots))
        ]
        return self.replace(lances=tuple(lances))

    def tables(self) -> dict[str, Any]:
        unused = None if self.led_by else {"led_by"}
        return self.model_dump(mode="json", exclude_none=True, exclude=unused) | {"format": FORMAT}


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


def nearest_size(size: str, faction: Faction) -> str:
    """The faction's own unit of that size: a Star for a lance. Of two that are as near, the larger."""
    if size in faction.units:
        return size
    if size not in SIZES:
        raise InputError(f"There is no unit size {size!r}.", f"Choose from {listed(faction.units)}.")
    wanted = (LANCES | STARS)[size]
    return min(reversed(faction.units), key=lambda own: abs(faction.units[own] - wanted))


def unit_for(size: str, faction: Faction, formation: Formation) -> str:
    """The unit of one arm that is rolled for a size. An arm that has none so large gives its largest."""
    if size in formation.units:
        return size
    size = nearest_size(size, faction)
    own = formation.sizes.get(size, size)
    return own if own in formation.units else max(formation.units, key=formation.units.__getitem__)


def size_of(lances: int, formation: Formation) -> str:
    """The largest unit that so many lances fill."""
    filled = [size for size, count in formation.units.items() if count <= lances]
    return filled[-1] if filled else next(iter(formation.units))


def nested_sizes(lances: int, formation: Formation) -> list[str]:
    """List the sizes of unit in a force.

    From the lance up to the whole force, each made of whole units of the one before: a Cluster has no Binaries.
    """
    sizes = [size_of(lances, formation)]
    for size, count in reversed(formation.units.items()):
        above = formation.units[sizes[0]]
        if count < above and above % count == 0:
            sizes.insert(0, size)
    return sizes


def echelons_of(lances: int, formation: Formation) -> Echelons:
    return Echelons(*nested_sizes(lances, formation)[: len(Echelons._fields)])


def leaders_rank(lance: int, lances: int, formation: Formation) -> str:
    """The rank of a lance's leader.

    Of whoever leads this lance in a force as it is rolled: each commander rides with the unit's first lance.
    """
    led = [size for size in nested_sizes(lances, formation) if lance % formation.units[size] == 0]
    return formation.commands.get(led[-1], "") if led else ""


def common_arm(kinds: Iterable[MachineKind | None]) -> Arm:
    """The arm of a unit with these machines. One of several arms, or of none, is organised as 'Mechs are."""
    present = set(kinds)
    arms = [arm for arm in ARMS if arm in present]
    return arms[0] if len(arms) == 1 else "mech"


def seat_arm(arm: Arm) -> Arm | None:
    return None if arm == "mech" else arm


def arrange(
    seating: Sequence[tuple[WeightClass | None, Sequence[Seat]]], formation: Formation, own: Sequence[Formation] = ()
) -> tuple[Lance, ...]:
    """Names lances, each given as its weight class and seats, and puts them in companies and battalions.

    In a force of several arms, each lance's `own` formation says what it is called.
    """
    echelons = echelons_of(len(seating), formation)
    in_company = formation.units[echelons.company] if echelons.company else len(seating)
    in_battalion = formation.units[echelons.battalion] if echelons.battalion else len(seating)
    lances = []
    for index, (weight_class, seats) in enumerate(seating):
        is_lettered = formation.lettered and in_company <= len(_STAR_NAMES)
        mark = _STAR_NAMES[index % in_company] if is_lettered else ordinal(index + 1)
        lances.append(
            Lance(
                name=f"{mark} {capitalised(size_of(1, own[index]) if own else echelons.lance)}",
                company=index % in_battalion // in_company + 1 if echelons.company else None,
                battalion=index // in_battalion + 1 if echelons.battalion else None,
                weight_class=weight_class,
                seats=tuple(seats),
            )
        )
    return tuple(lances)
