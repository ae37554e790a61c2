"""`ScenarioSheet` and `Handout`: all that any output shows of a game night, to the gamemaster or to the players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from muster.character.model.character import Character
from muster.forces.initiative import InitiativeModifier
from muster.forces.objectives import victory_for
from muster.forces.scenario import MIXED, ON_FOOT, Scenario, Winner
from muster.rules.book import Rules
from muster.rules.schema.base import Terrain
from muster.rules.schema.factions import Faction
from muster.rules.schema.generation import SIDES, Side
from muster.sheet.character import CharacterSheet, character_sheet
from muster.sheet.force import PLAIN, ForceSheet, SheetOptions, Squads, force_sheet, squads_in
from muster.text import capitalised, counted, joined

NIGHT = "Fought at night: +2 to hit, unless a regiment's rules say otherwise."
_LOOKS = ("gender", "age", "height", "weight")


class Handout(NamedTuple):
    """What the players see of someone whom they meet. It holds nothing else, so nothing else can be printed."""

    name: str
    rank: str
    unit: str
    faction: Faction
    looks: dict[str, str]
    portrait: str


def handout(character: Character) -> Handout:
    sheet = character_sheet(character, for_players=True)
    looks = {detail.label: capitalised(text) for detail, text in sheet.details.items() if text and detail.key in _LOOKS}
    return Handout(sheet.name or "Unnamed", sheet.rank, sheet.unit, sheet.faction, looks, sheet.portrait)


def handouts_title(handouts: Sequence[Handout]) -> str:
    return f"{handouts[0].name}, for the players" if len(handouts) == 1 else counted(len(handouts), "handout")


@dataclass(frozen=True, kw_only=True)
class ScenarioSheet:
    """A scenario as one reader may know it. Their pages are printed from this, so cannot tell more than it holds."""

    rules: Rules
    is_for_players: bool
    heading: str
    """Its title, or else its type."""
    type: str
    about: str
    situation: str
    result: str
    terrain: Terrain | None
    night: bool
    mapsheets: list[str]
    setup: list[str]
    victory: list[str]
    sides: dict[Side, ForceSheet]
    """The players' first, where that is known."""
    players_side: Side | None
    initiative: dict[Side, InitiativeModifier]
    party: list[CharacterSheet]
    handouts: list[Handout]
    results: dict[str, str]
    """Once it is played: the kills and casualties of each who had any, by their id."""

    # Empty for the players.
    notes: str
    cast: list[CharacterSheet]
    """Those whom the players will meet, the enemy's leader, and any other NPC in the battle who has notes."""
    remarks: list[str]
    seed: int | None

    @property
    def title(self) -> str:
        return f"{self.heading}, for the players" if self.is_for_players else self.heading

    @property
    def pilots(self) -> list[CharacterSheet]:
        return [*self.party, *(pilot for force in self.sides.values() for pilot in force.pilots)]

    @property
    def everyone(self) -> list[CharacterSheet]:
        return _once_each([*self.pilots, *self.cast])

    @property
    def squads(self) -> Squads:
        return squads_in(self.sides.values())

    @property
    def ground(self) -> str:
        return self.terrain or MIXED

    @property
    def facts(self) -> list[str]:
        """What stands under its heading."""
        facts = [
            self.type if self.type != self.heading else "",
            f"{self.ground} terrain" if self.sides else "",
            "at night" if self.night else "by day" if self.sides else "",
            self.result,
        ]
        return [fact for fact in facts if fact]

    @property
    def general_rules(self) -> list[str]:
        return list(self.rules.tables.mapsheets.general) if self.sides else []

    def result_lines(self, pilots: Iterable[CharacterSheet]) -> list[str]:
        return [self.results[pilot.id] for pilot in pilots if pilot.id in self.results]

    def rules_of(self, side: Side) -> list[str]:
        """The special rules of one side."""
        lines = [*self.sides[side].battle_rules, *self.initiative[side].reasons]
        return list(dict.fromkeys(lines))

    @property
    def conditions(self) -> list[str]:
        """The special rules of both sides."""
        return [NIGHT] if self.night and self.sides else []


def _once_each(sheets: Iterable[CharacterSheet]) -> list[CharacterSheet]:
    return list({sheet.id: sheet for sheet in sheets}.values())


def describe_winner(winner: Winner) -> str:
    return "a draw" if winner == "draw" else f"won by the {winner}"


def _result(scenario: Scenario) -> str:
    if scenario.played is None:
        return ""
    return joined(joined("played", scenario.played.date, by=" "), scenario.winner and describe_winner(scenario.winner))


def _results(scenario: Scenario, *, for_players: bool) -> dict[str, str]:
    """An NPC's log is not for the players."""
    lines = {}
    for each in scenario.taking_part:
        aftermath = scenario.aftermath.get(each.build.id)
        is_shown = each.build.kind == "pc" or not for_players
        if (
            aftermath
            and is_shown
            and (told := joined(joined(*aftermath.battle.tallies), *aftermath.casualties, by=". "))
        ):
            lines[each.build.id] = f"{each.build.name}: {told}."
    return lines


def scenario_sheet(
    scenario: Scenario, options: SheetOptions = PLAIN, *, for_players: bool = False, side: Side | None = None
) -> ScenarioSheet:
    """Work out all that is shown of a scenario.

    For the gamemaster; or `for_players`, with their `side` alone, none of its NPCs' secrets, and the cast as handouts.
    """
    own, options = side or scenario.players_side, replace(options, for_players=for_players)
    shown = [each for each in sorted(scenario.sides, key=lambda each: each != own) if each == own or not for_players]
    sides = {
        each: force_sheet(scenario.sides[each], options, scenario.seed * len(SIDES) + SIDES.index(each))
        for each in shown
    }
    initiative = {each: scenario.initiative(each, secret=for_players) for each in shown}
    pilots = [pilot for force in sides.values() for pilot in force.pilots]
    noted = [pilot for pilot in pilots if pilot.id == scenario.lead or (pilot.kind == "npc" and pilot.notes)]
    rule = scenario.rules.scenarios[scenario.type] if scenario.type else None
    return ScenarioSheet(
        rules=scenario.rules,
        is_for_players=for_players,
        heading=scenario.words.title or scenario.type or ON_FOOT,
        type=scenario.type or ON_FOOT,
        about=rule.about if rule else "",
        situation=scenario.words.situation,
        result=_result(scenario),
        terrain=scenario.terrain,
        night=scenario.night,
        mapsheets=scenario.mapsheets,
        setup=list(rule.setup) if rule else [],
        victory=victory_for(rule, scenario.sides) if rule else [],
        sides=sides,
        players_side=own,
        initiative={key: each._replace(reasons=[]) if for_players else each for key, each in initiative.items()},
        party=list(map(options.sheet_of, scenario.party)),
        handouts=list(map(handout, scenario.to_meet)) if for_players else [],
        results=_results(scenario, for_players=for_players),
        notes="" if for_players else scenario.words.notes,
        cast=[] if for_players else _once_each([*map(options.sheet_of, scenario.to_meet), *noted]),
        remarks=[] if for_players else scenario.remarks,
        seed=None if for_players or not scenario.sides else scenario.seed,
    )
