"""A scenario as one reader may know it. The pages are printed from this, so they cannot tell more than it holds."""

from dataclasses import dataclass, replace

from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.record import Posting
from muster.forces.initiative import InitiativeModifier, battle_rules
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import NIGHT, Scenario, Side, StoredScenario
from muster.rules.book import Rules
from muster.rules.schema import Terrain

# What the players may know of an NPC. A key that is added to `Build` stays secret until it is listed here.
_PUBLIC_KEYS = (
    *("id", "name", "callsign", "rank", "player", "race", "kind", "faction", "role"),
    *("gender", "homeworld", "age", "height", "weight", "portrait"),
    *("priorities", "attributes", "training", "skills", "advantages", "service", "mech", "kit", "weapons", "equipment"),
)


@dataclass(frozen=True)
class Briefing:
    type: str
    rules: Rules
    terrain: Terrain | None
    night: bool
    mapsheets: list[str]
    sides: dict[Side, OrderOfBattle]
    initiatives: dict[Side, InitiativeModifier]
    special_rules: list[str]
    record: StoredScenario | None
    """For the gamemaster alone: its seed would roll the enemy again."""

    @property
    def is_for_players(self) -> bool:
        return self.record is None


def gamemasters_briefing(scenario: Scenario) -> Briefing:
    initiatives = {side: scenario.initiative(side) for side in scenario.sides}
    return _briefing(scenario, scenario.sides, initiatives, scenario.remarks, scenario.record())


def players_briefing(scenario: Scenario, side: Side) -> Briefing:
    """Their own side alone, without the secrets of the NPCs on it."""
    own = scenario.sides[side]
    pilots = {key: without_secrets(pilot) for key, pilot in own.pilots.items()}
    # A side that was rolled with the scenario has its seed.
    order = OrderOfBattle(own.force.but(seed=0), pilots, own.rules)
    initiative = scenario.initiative(side, secret=True)._replace(reasons=[])
    return _briefing(scenario, {side: order}, {side: initiative}, [], None)


def _briefing(
    scenario: Scenario,
    sides: dict[Side, OrderOfBattle],
    initiatives: dict[Side, InitiativeModifier],
    remarks: list[str],
    record: StoredScenario | None,
) -> Briefing:
    special_rules = [NIGHT] if scenario.night else []
    for side, order in sides.items():
        lines = dict.fromkeys([*battle_rules(order), *initiatives[side].reasons])
        special_rules += [f"{side}: {line}" for line in lines]
    return Briefing(
        type=scenario.type,
        rules=scenario.rules,
        terrain=scenario.terrain,
        night=scenario.night,
        mapsheets=scenario.mapsheets,
        sides=sides,
        initiatives=initiatives,
        special_rules=special_rules + remarks,
        record=record,
    )


def without_secrets(character: Character) -> Character:
    """An NPC with all their figures, and no notes, hook, story, tags or log. A player's character is left whole."""
    if character.build.kind == "pc":
        return character
    return replace(
        character,
        build=Build(**{key: getattr(character.build, key) for key in _PUBLIC_KEYS}),
        history=[],
        # Each of these may quote the log: a posting can be the transfer itself, and an injury is its entry's note.
        posting=Posting(**{key: getattr(character.posting, key) for key in Posting.model_fields}),
        injuries=["injured"] if character.injuries else [],
        problems=[],
        waived=[],
        advice=[],
    )
