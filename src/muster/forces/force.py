"""A force: its structure, with a seat for each pilot, and the same with the pilots looked up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import Field

from muster.character.model.build import FORMAT, Id
from muster.character.model.character import Character
from muster.character.model.record import Number, Record
from muster.rules.book import HouseRules, Rules
from muster.rules.describe import describe_posting
from muster.rules.schema import Experience, Name, Rating, RegimentName, WeightClass

Size = Literal["lance", "company", "battalion", "regiment"]
SIZES: tuple[Size, ...] = get_args(Size)
LANCES: dict[Size, int] = {"lance": 1, "company": 3, "battalion": 9, "regiment": 27}
LANCE_SIZE = 4


class Seat(Record):
    pilot: Id = ""
    weight_class: WeightClass


class Lance(Record):
    """The first seat is its commander's."""

    name: Name
    company: Number | None = None
    battalion: Number | None = None
    weight_class: WeightClass
    seats: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=12)]

    @property
    def title(self) -> str:
        return ", ".join(filter(None, [describe_posting(self.battalion, self.company), self.name]))


class Place(NamedTuple):
    lance: int
    seat: int


class Force(Record):
    """A commander leads the first lance of the unit, and so every unit in between."""

    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    kind: Literal["force"] = "force"
    id: Id = ""
    name: Name
    seed: int = 0
    regiment: RegimentName | None = None
    experience: Experience
    equipment_rating: Rating
    lances: Annotated[tuple[Lance, ...], Field(min_length=1, max_length=200)]
    house_rules: HouseRules | None = None

    @property
    def size(self) -> Size:
        """The largest unit that it fills."""
        return max((size for size in SIZES if LANCES[size] <= len(self.lances)), key=SIZES.index)

    def places(self) -> Iterator[Place]:
        return (Place(at, seat) for at, lance in enumerate(self.lances) for seat in range(len(lance.seats)))

    def seat(self, place: Place) -> Seat:
        return self.lances[place.lance].seats[place.seat]

    def pilot_ids(self) -> list[str]:
        return [seat.pilot for lance in self.lances for seat in lance.seats if seat.pilot]

    def command_at(self, place: Place) -> Size | None:
        """The largest unit that this seat commands."""
        led = [size for size in SIZES if place.lance % LANCES[size] == 0 and LANCES[size] <= len(self.lances)]
        return led[-1] if place.seat == 0 else None

    def seating(self, seats: Mapping[Place, Seat]) -> "Force":
        lances = (
            lance.but(seats=tuple(seats.get(Place(at, index), seat) for index, seat in enumerate(lance.seats)))
            for at, lance in enumerate(self.lances)
        )
        return self.but(lances=tuple(lances))

    def with_ids(self, new_ids: Mapping[str, str]) -> "Force":
        seats = {place: self.seat(place) for place in self.places()}
        return self.seating({at: seat.but(pilot=new_ids.get(seat.pilot, seat.pilot)) for at, seat in seats.items()})

    def tables(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


@dataclass
class OrderOfBattle:
    """A seat whose pilot is not in `pilots` is vacant."""

    force: Force
    pilots: Mapping[str, Character]
    rules: Rules

    def at(self, place: Place) -> Character | None:
        return self.pilots.get(self.force.seat(place).pilot)

    @property
    def commander(self) -> Character | None:
        return self.at(Place(0, 0))

    def in_lance(self, lance: Lance) -> list[Character]:
        return [self.pilots[seat.pilot] for seat in lance.seats if seat.pilot in self.pilots]

    def everyone(self) -> list[Character]:
        return [pilot for lance in self.force.lances for pilot in self.in_lance(lance)]

    def facts(self) -> str:
        force = self.force
        parts = [force.regiment, force.experience, f"equipment rating {force.equipment_rating}"]
        return " · ".join(filter(None, [*parts, f"{tonnage(self.everyone()):,} tons", f"seed {force.seed}"]))


def tonnage(pilots: list[Character]) -> int:
    return sum(pilot.rules.mechs[pilot.mech].tons for pilot in pilots if pilot.mech in pilot.rules.mechs)
