"""A force as it is stored: lances of seats, each with the id of its pilot."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from muster.character.model.build import FORMAT
from muster.character.model.record import Id, Number, Record
from muster.rules.book import HouseRules
from muster.rules.schema import DEFAULT_FACTION, Experience, FactionId, Name, Rating, RegimentName, WeightClass

MOST_LANCES = 200
MOST_SEATS = 60
"""In one lance, counting the fallen who stay on its rolls."""


class Seat(Record):
    pilot: Id = ""
    weight_class: WeightClass | None = None


class Lance(Record):
    """A lance or a Star. In a Clan's force, `company` numbers the Binary or Trinary, and `battalion` the Cluster."""

    name: Name
    company: Number | None = None
    battalion: Number | None = None
    weight_class: WeightClass | None = None
    seats: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=MOST_SEATS)]


class Place(NamedTuple):
    lance: int
    seat: int


class Force(Record):
    """Its experience and weight classes are as they were rolled. `OrderOfBattle` has those of its present pilots."""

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
    lances: Annotated[tuple[Lance, ...], Field(min_length=1, max_length=MOST_LANCES)]
    house_rules: HouseRules | None = None

    def places(self) -> Iterator[Place]:
        return (Place(at, seat) for at, lance in enumerate(self.lances) for seat in range(len(lance.seats)))

    def seat(self, place: Place) -> Seat:
        return self.lances[place.lance].seats[place.seat]

    def pilot_ids(self) -> list[str]:
        return [seat.pilot for lance in self.lances for seat in lance.seats if seat.pilot]

    def seating(self, seats: Mapping[Place, Seat]) -> "Force":
        lances = (
            lance.but(seats=tuple(seats.get(Place(at, index), seat) for index, seat in enumerate(lance.seats)))
            for at, lance in enumerate(self.lances)
        )
        return self.but(lances=tuple(lances))

    def with_ids(self, new_ids: Mapping[str, str]) -> "Force":
        seats = {place: self.seat(place) for place in self.places()}
        changed = {place: seat.but(pilot=new_ids[seat.pilot]) for place, seat in seats.items() if seat.pilot in new_ids}
        return self.seating(changed).but(led_by=new_ids.get(self.led_by, self.led_by))

    def tables(self) -> dict[str, Any]:
        unused = None if self.led_by else {"led_by"}
        return self.model_dump(mode="json", exclude_none=True, exclude=unused) | {"format": FORMAT}
