"""A scenario: as it is played, with its forces and people looked up, and as it is stored."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from muster.character.model.build import FORMAT, Build
from muster.character.model.character import Character, Event
from muster.character.model.log import ScenarioPlayed
from muster.character.model.record import Id, Record
from muster.forces.force import Force
from muster.forces.initiative import Battle, InitiativeModifier, initiative_in
from muster.forces.order import OrderOfBattle
from muster.rules.book import HouseRules, Rules
from muster.rules.schema.base import LONGEST_NAME, Count, Line, Name, Prose, Terrain
from muster.rules.schema.generation import SIDES, Side

MIXED = "Mixed"
"""In place of a terrain: the Random Mapsheet Tables."""
ON_FOOT = "A night on foot"
"""In place of a type."""
MOST_IN_A_CAST = 100

Winner = Literal["attacker", "defender", "draw"]
WINNERS: tuple[Winner, ...] = get_args(Winner)


def name_for(title: str, kind: str | None, forces: Sequence[str]) -> str:
    """What lists and logs call a scenario. One with no title is called after its type and its forces' names."""
    return title or (f"{kind}: {' v. '.join(forces)}"[:LONGEST_NAME] if forces else ON_FOOT)


class Words(Record):
    """What the gamemaster wrote."""

    title: Line = ""
    situation: Prose = ""
    """For the players."""
    notes: Prose = ""
    """For the gamemaster alone."""

    def texts(self) -> dict[str, str]:
        return {key: getattr(self, key) for key in Words.model_fields}


class Aftermath(NamedTuple):
    """What one log says of a played scenario."""

    battle: ScenarioPlayed
    casualties: list[Event]


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """One game night. A night on foot has no type, ground or sides."""

    id: str
    seed: int
    rules: Rules
    words: Words
    cast: Sequence[Character] = ()
    party: Sequence[Character] = ()
    """The players' characters, for a night on foot."""
    type: str | None = None
    terrain: Terrain | None = None
    night: bool = False
    mapsheets: list[str] = field(default_factory=list)
    sides: Mapping[Side, OrderOfBattle] = field(default_factory=dict)
    side_against_enemy: Side | None = None
    """The side for which an enemy was rolled, if one was."""
    lead: str = ""
    """The id of the stored character who was given the rolled side."""
    remarks: list[str] = field(default_factory=list)
    """For the gamemaster, on how it was rolled."""
    stored: frozenset[str] = frozenset()
    """The ids of the forces that were given, not rolled."""
    winner: Winner | None = None
    played: "Played | None" = None
    aftermath: Mapping[str, Aftermath] = field(default_factory=dict)
    """Once it is played, for the id of each whose log names it."""

    @property
    def attacker(self) -> OrderOfBattle:
        return self.sides["Attacker"]

    @property
    def defender(self) -> OrderOfBattle:
        return self.sides["Defender"]

    @property
    def name(self) -> str:
        """Without a title it names both sides, so it is not for the players."""
        return name_for(self.words.title, self.type, [order.force.name for order in self.sides.values()])

    @property
    def taking_part(self) -> list[Character]:
        return [*self.party, *(pilot for order in self.sides.values() for pilot in order.everyone())]

    @property
    def to_meet(self) -> list[Character]:
        """The cast, without any who are of the party."""
        party = {each.build.id for each in self.party}
        return [each for each in self.cast if each.build.id not in party]

    @property
    def everyone(self) -> list[Character]:
        return list({each.build.id: each for each in (*self.taking_part, *self.cast)}.values())

    @property
    def players_side(self) -> Side | None:
        """The one side with players' characters, or else the one whose enemy was rolled. None if neither tells."""
        with_players = [
            side for side, order in self.sides.items() if any(each.build.kind == "pc" for each in order.everyone())
        ]
        if not with_players:
            return self.side_against_enemy
        return with_players[0] if len(with_players) == 1 else None

    def initiative(self, side: Side, *, secret: bool = False) -> InitiativeModifier:
        """One side's Initiative. With `secret`, as the side would reckon it while it knows nothing of its enemy."""
        defending = side == "Defender"
        enemy = self.attacker if defending else self.defender
        battle = Battle(self.sides[side], self.terrain, self.night, self.type, defending, None if secret else enemy)
        return initiative_in(battle)

    def with_rolled_sides(self, change: Callable[[OrderOfBattle], OrderOfBattle]) -> "Scenario":
        sides = {side: order if order.force.id in self.stored else change(order) for side, order in self.sides.items()}
        return replace(self, sides=sides)

    def record(self) -> "StoredScenario":
        forces = {side.lower(): order.force.id for side, order in self.sides.items()}
        return StoredScenario.model_validate(
            {
                **self.words.texts(),
                **forces,
                "id": self.id,
                "name": self.name,
                "seed": self.seed,
                "type": self.type,
                "terrain": self.terrain,
                "night": self.night,
                "mapsheets": self.mapsheets,
                "players_side": self.players_side,
                "cast": [each.build.id for each in self.cast],
                "lead": self.lead or None,
                "remarks": self.remarks,
                "house_rules": self.rules.house,
                "winner": self.winner,
                "played": self.played,
            }
        )


class Played(Record):
    """A copy of everyone as they went into a scenario, which no later change touches."""

    date: datetime.date | None = None
    forces: Annotated[tuple[Force, ...], Field(max_length=len(SIDES))] = ()
    """The attacker, and then the defender."""
    party: tuple[Id, ...] = ()
    people: tuple[Build, ...] = ()
    records: tuple[Id, ...] = ()
    """The ids of MegaMek's records of it that were merged, so that each counts once."""

    def with_ids(self, new_ids: Mapping[str, str]) -> Self:
        return self.replace(
            forces=tuple(each.with_ids(new_ids).replace(id=new_ids.get(each.id, each.id)) for each in self.forces),
            party=tuple(new_ids.get(key, key) for key in self.party),
            people=tuple(each.replace(id=new_ids.get(each.id, each.id)) for each in self.people),
        )

    def tables(self) -> dict[str, Any]:
        whole = {"forces": [each.tables() for each in self.forces], "people": [each.tables() for each in self.people]}
        return self.model_dump(mode="json", exclude_none=True, exclude=set(whole)) | whole


class StoredScenario(Words):
    """A scenario as it is stored.

    Until it is played it keeps only the ids of its forces and cast, so it prints again with them as they then are.
    """

    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    kind: Literal["scenario"] = "scenario"
    id: Id = ""
    name: Name
    seed: int = 0
    type: Name | None = None
    terrain: Terrain | None = None
    night: bool = False
    mapsheets: Annotated[tuple[Name, ...], Field(max_length=1000)] = ()
    attacker: Id | None = None
    defender: Id | None = None
    players_side: Side | None = None
    cast: Annotated[tuple[Id, ...], Field(max_length=MOST_IN_A_CAST)] = ()
    lead: Id | None = None
    remarks: Annotated[tuple[Prose, ...], Field(max_length=100)] = ()
    house_rules: HouseRules | None = None
    logged: dict[Id, Count] = {}
    """How long each pilot's log was when it was prepared. What came later may be its results."""
    winner: Winner | None = None
    played: Played | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len({key is None for key in (self.type, self.attacker, self.defender)}) > 1:
            raise ValueError("A scenario has a type, an attacker and a defender, or on foot none of them")
        if self.winner and not self.played:
            raise ValueError("A scenario with a winner needs the table 'played'")
        if self.played and len(self.played.forces) != len(self.force_ids):
            raise ValueError("Under 'played', a scenario needs both its forces, or on foot none")
        return self

    @property
    def force_ids(self) -> list[str]:
        return [key for key in (self.attacker, self.defender) if key is not None]

    @property
    def people_ids(self) -> list[str]:
        """Those whom it names itself, and not through a force."""
        return [*self.cast, *([self.lead] if self.lead else [])]

    def log_entry(self) -> ScenarioPlayed:
        """What goes into the log of each who took part."""
        day = self.played.date if self.played else None
        return ScenarioPlayed(kind="scenario", date=day, scenario=self.id, title=self.name, on_foot=self.type is None)

    def with_ids(self, new_ids: Mapping[str, str]) -> Self:
        """Point to forces and characters under their new ids."""

        def new(key: str | None) -> str | None:
            return key and new_ids.get(key, key)

        return self.replace(
            attacker=new(self.attacker),
            defender=new(self.defender),
            cast=tuple(map(new, self.cast)),
            lead=new(self.lead),
            logged={new(key): length for key, length in self.logged.items()},
            played=self.played and self.played.with_ids(new_ids),
        )

    def tables(self) -> dict[str, Any]:
        tables = self.model_dump(mode="json", exclude_none=True, exclude={"played"}) | {"format": FORMAT}
        return tables | ({"played": self.played.tables()} if self.played else {})

    def opened(
        self, sides: Sequence[OrderOfBattle], cast: Sequence[Character], party: Sequence[Character], rules: Rules
    ) -> Scenario:
        orders = {side: order.fielded() for side, order in zip(SIDES, sides, strict=False)}
        # Between two stored forces, `players_side` may be an earlier release's guess. A rolled enemy has our seed.
        was_rolled = any(order.force.seed == self.seed for side, order in orders.items() if side != self.players_side)
        return Scenario(
            id=self.id,
            seed=self.seed,
            rules=rules,
            words=Words.model_validate(self.texts()),
            cast=cast,
            party=party,
            type=self.type,
            terrain=self.terrain,
            night=self.night,
            mapsheets=list(self.mapsheets),
            sides=orders,
            side_against_enemy=self.players_side if was_rolled else None,
            lead=self.lead or "",
            remarks=list(self.remarks),
            stored=frozenset(self.force_ids),
            winner=self.winner,
            played=self.played,
        )
