"""A scenario: as it is played, with both forces looked up, and as it is stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from muster.character.model.build import FORMAT
from muster.character.model.record import Id, Record
from muster.errors import MusterError
from muster.forces.initiative import Battle, InitiativeModifier, initiative_in
from muster.forces.order import OrderOfBattle
from muster.rules.book import HouseRules, Rules
from muster.rules.schema.base import LONGEST_NAME, Name, Prose, Terrain
from muster.rules.schema.generation import ScenarioType

MIXED = "Mixed"
"""In place of a terrain: the Random Mapsheet Tables."""

Side = Literal["Attacker", "Defender"]


def title_of(kind: str, attacker: str, defender: str) -> str:
    return f"{kind}: {attacker} v. {defender}"[:LONGEST_NAME]


@dataclass(frozen=True)
class Scenario:
    id: str
    seed: int
    type: str
    rules: Rules
    terrain: Terrain | None
    night: bool
    mapsheets: list[str]
    attacker: OrderOfBattle
    defender: OrderOfBattle
    side_against_enemy: Side | None
    """The side for which an enemy was rolled, if one was."""
    remarks: list[str]
    """For the gamemaster: they may tell of the enemy."""
    stored: frozenset[str]
    """The ids of the forces that were given, not rolled."""

    @property
    def rule(self) -> ScenarioType:
        return self.rules.scenarios[self.type]

    @property
    def sides(self) -> dict[Side, OrderOfBattle]:
        return {"Attacker": self.attacker, "Defender": self.defender}

    @property
    def title(self) -> str:
        """The scenario's title. It names both sides, so it is not for the players."""
        return title_of(self.type, self.attacker.force.name, self.defender.force.name)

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
        attacker, defender = (side if side.force.id in self.stored else change(side) for side in self.sides.values())
        return replace(self, attacker=attacker, defender=defender)

    def record(self) -> "StoredScenario":
        return StoredScenario(
            id=self.id,
            name=self.title,
            seed=self.seed,
            type=self.type,
            terrain=self.terrain,
            night=self.night,
            mapsheets=tuple(self.mapsheets),
            attacker=self.attacker.force.id,
            defender=self.defender.force.id,
            players_side=self.players_side,
            remarks=tuple(self.remarks),
            house_rules=self.rules.house,
        )


class StoredScenario(Record):
    """A scenario as it is stored.

    It keeps only the ids of its forces, so it prints again with them as they then are.
    """

    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    kind: Literal["scenario"] = "scenario"
    id: Id = ""
    name: Name
    seed: int = 0
    type: Name
    terrain: Terrain | None = None
    night: bool = False
    mapsheets: Annotated[tuple[Name, ...], Field(max_length=1000)]
    attacker: Id
    defender: Id
    players_side: Side | None = None
    remarks: Annotated[tuple[Prose, ...], Field(max_length=100)] = ()
    house_rules: HouseRules | None = None

    def with_forces(self, new_ids: Mapping[str, str]) -> "StoredScenario":
        attacker, defender = (new_ids.get(key, key) for key in (self.attacker, self.defender))
        return self.replace(attacker=attacker, defender=defender)

    def tables(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)

    def opened(self, attacker: OrderOfBattle, defender: OrderOfBattle, rules: Rules) -> Scenario:
        if self.type not in rules.scenarios:
            raise MusterError(f"The rules have no scenario type {self.type!r}.", "Use the house rules that added it.")
        # Between two stored forces, `players_side` may be an earlier release's guess. A rolled enemy has our seed.
        enemy = defender if self.players_side == "Attacker" else attacker
        return Scenario(
            id=self.id,
            seed=self.seed,
            type=self.type,
            rules=rules,
            terrain=self.terrain,
            night=self.night,
            mapsheets=list(self.mapsheets),
            attacker=attacker.fielded(),
            defender=defender.fielded(),
            side_against_enemy=self.players_side if enemy.force.seed == self.seed else None,
            remarks=list(self.remarks),
            stored=frozenset([self.attacker, self.defender]),
        )
