"""`ForceSheet` and `PeopleSheet`: all that any output shows of a force, or of some characters together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from muster.character.model.character import Character
from muster.forces.force import Lance, SeatIndex
from muster.forces.initiative import InitiativeModifier, battle_rules, initiative
from muster.forces.order import OrderOfBattle, Total, total_battle_value, total_tons
from muster.rules.book import Rules
from muster.rules.schema.base import DEFAULT_FACTION, TERRAINS, Experience, Rating, Terrain, WeightClass
from muster.rules.schema.factions import Faction
from muster.sheet.character import PLAIN_STYLE, CharacterSheet, character_sheet
from muster.styles.style import Style
from muster.text import counted

Squads = dict[str, list[CharacterSheet]]
"""For each trooper's id, the named troopers of their squad, its leader first."""


@dataclass(frozen=True, kw_only=True)
class ForceHeading:
    """What a list of forces shows, which is quicker to work out than a whole sheet."""

    id: str
    name: str
    serves: str
    """Its regiment, or else its faction."""
    experience: Experience
    size: str
    seats: int
    active_pilots: int
    players: int
    units: int
    """The machines that it fields."""
    tons: Total
    battle_value: Total


class SeatLine(NamedTuple):
    place: SeatIndex
    pilot: CharacterSheet | None
    post: str
    """The command that goes with it, if any."""


class LanceSheet(NamedTuple):
    name: str
    title: str
    units_above: list[str]
    company: int | None
    battalion: int | None
    company_name: str | None
    battalion_name: str | None
    led_by: str | None
    weight_class: WeightClass | None
    tons: Total
    battle_value: Total
    note: str
    commander: CharacterSheet | None
    seats: list[SeatLine]

    @property
    def pilots(self) -> list[CharacterSheet]:
        return [seat.pilot for seat in self.seats if seat.pilot]


@dataclass(frozen=True, kw_only=True)
class ForceSheet(ForceHeading):
    rules: Rules
    faction: Faction
    regiment: str | None
    rating: Rating | None
    """None where the faction's machines do not depend on one."""
    facts: list[str]
    commander: CharacterSheet | None
    succession: list[str]
    """The ids of the active pilots, in the order in which they would command."""
    lances: list[LanceSheet]
    squads: Squads
    battle_rules: list[str]
    initiative: dict[tuple[Terrain | None, bool], InitiativeModifier]
    """By terrain, and by whether it is night, against an enemy who is not known."""

    @property
    def title(self) -> str:
        return self.name

    @property
    def pilots(self) -> list[CharacterSheet]:
        return [pilot for lance in self.lances for pilot in lance.pilots]


class PilotAssignment(NamedTuple):
    force: ForceSheet
    lance: LanceSheet


def assignments_in(forces: Iterable[ForceSheet]) -> dict[str, PilotAssignment]:
    """Where each pilot is, by their id. One who is in several forces is shown in the first."""
    assignments: dict[str, PilotAssignment] = {}
    for force in forces:
        for lance in force.lances:
            for pilot in lance.pilots:
                assignments.setdefault(pilot.id, PilotAssignment(force, lance))
    return assignments


def squads_in(forces: Iterable[ForceSheet]) -> Squads:
    """A trooper who is in several forces is in the squad of the first."""
    return {key: squad for force in reversed(list(forces)) for key, squad in force.squads.items()}


def squads_among(sheets: Iterable[CharacterSheet], squads: Squads) -> list[list[CharacterSheet]]:
    """The crew of each machine that these pilots are in. A squad comes once, and anyone else is alone."""
    crews, leaders = [], set()
    for sheet in sheets:
        crew = squads.get(sheet.id, [sheet])
        if sheet.id not in squads or crew[0].id not in leaders:
            crews.append(crew)
            leaders.add(crew[0].id)
    return crews


@dataclass(frozen=True)
class PeopleSheet:
    """Some characters who need not be a force."""

    pilots: list[CharacterSheet]
    tons: Total
    battle_value: Total
    squads: Squads
    """Those that their forces have them in."""

    @property
    def title(self) -> str:
        return self.pilots[0].name if len(self.pilots) == 1 else counted(len(self.pilots), "character")


@dataclass(frozen=True)
class SheetOptions:
    style: Style = PLAIN_STYLE
    with_record: bool = False
    for_players: bool = False

    def sheet_of(self, character: Character) -> CharacterSheet:
        return character_sheet(character, self.style, with_record=self.with_record, for_players=self.for_players)


PLAIN = SheetOptions()


def people_sheet(
    characters: Sequence[Character], options: SheetOptions = PLAIN, forces: Iterable[OrderOfBattle] = ()
) -> PeopleSheet:
    """`forces` are those in which any of them is a trooper."""
    squads = squads_in(force_sheet(order, options) for order in forces)
    leaders = {squads[each.build.id][0].id for each in characters if each.build.id in squads}
    alone = total_battle_value([each for each in characters if each.build.id not in squads])
    value = alone._replace(amount=alone.amount + sum(squads[key][0].battle_value or 0 for key in leaders))
    return PeopleSheet(list(map(options.sheet_of, characters)), total_tons(characters), value, squads)


def force_heading(order: OrderOfBattle) -> ForceHeading:
    force, ready = order.force, order.ready()
    return ForceHeading(
        id=force.id,
        name=force.name,
        serves=force.regiment or order.faction.name,
        experience=order.experience,
        size=order.size,
        seats=len(list(force.places())),
        active_pilots=len(ready),
        players=sum(pilot.build.kind == "pc" for pilot in ready),
        units=order.strength,
        tons=total_tons(ready),
        battle_value=total_battle_value(order.in_units(ready)),
    )


def force_sheet(order: OrderOfBattle, options: SheetOptions = PLAIN, battle: int | None = None) -> ForceSheet:
    """`battle` is a seed for what is rolled anew for each battle. In one, the force's own seed is not shown."""
    force, heading, style = order.force, force_heading(order), options.style
    sheets = {key: options.sheet_of(pilot) for key, pilot in order.pilots.items()}
    for key, (leader, *_) in order.squads.items():
        if key != leader.build.id:  # A squad has one Battle Value, which its leader shows.
            sheets[key] = replace(sheets[key], battle_value=None, squad_leader=leader.build.name)

    def sheet_of(pilot: Character | None) -> CharacterSheet | None:
        return sheets[pilot.build.id] if pilot else None

    def lance_sheet(number: int, lance: Lance) -> LanceSheet:
        places = [SeatIndex(number, seat) for seat in range(len(lance.seats))]
        return LanceSheet(
            name=lance.name,
            title=order.title_of(lance),
            units_above=order.units_above(lance),
            company=lance.company,
            battalion=lance.battalion,
            company_name=lance.company_name,
            battalion_name=lance.battalion_name,
            led_by=lance.led_by,
            weight_class=order.weight_of(lance),
            tons=total_tons(order.in_lance(lance)),
            battle_value=total_battle_value(order.in_units(order.in_lance(lance))),
            note=style.lance_note(force.seed if battle is None else battle, number),
            commander=sheet_of(order.commander_of(lance)),
            seats=[SeatLine(place, sheet_of(order.at(place)), style.post(order, place)) for place in places],
        )

    rating = force.equipment_rating if order.faction.is_rated else None
    facts = [
        heading.serves if force.regiment or force.faction != DEFAULT_FACTION else "",
        heading.experience,
        f"equipment rating {rating}" if rating else "",
        f"{heading.tons} tons" if heading.tons.amount else "",
        f"BV {heading.battle_value}" if heading.tons.amount or heading.battle_value.amount else "",
        f"seed {force.seed}" if force.seed and battle is None and not options.for_players else "",
    ]
    return ForceSheet(
        **vars(heading),
        rules=order.rules,
        faction=order.faction,
        regiment=force.regiment,
        rating=rating,
        facts=[fact for fact in facts if fact],
        commander=sheet_of(order.commander),
        succession=[pilot.build.id for pilot in order.succession(force.lances)],
        lances=[lance_sheet(number, lance) for number, lance in enumerate(force.lances)],
        squads={key: [sheets[each.build.id] for each in squad] for key, squad in order.squads.items()},
        battle_rules=battle_rules(order),
        initiative={
            (terrain, night): initiative(order, terrain, night=night)
            for terrain in (None, *TERRAINS)
            for night in (False, True)
        },
    )
