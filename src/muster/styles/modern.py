"""Modern BattleTech: hexless, with ratings bought by Victory Points."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from muster.character.engine.figures import pilot_skills
from muster.character.model import log
from muster.character.model.character import Character
from muster.dice import Dice
from muster.forces.force import SeatIndex
from muster.forces.order import OrderOfBattle
from muster.rules.machines.model import Machine
from muster.styles.style import Style, style_figures


class ModernStanding(NamedTuple):
    steps: int
    """Above Green."""
    victory_points: int
    flaws: dict[int, str]

    @property
    def rating(self) -> str:
        return style_figures().modern.ratings[self.steps - 1].name if self.steps else "Green"


def target_modifier(distance: int, *, jumping: bool = False) -> int:
    modifier = bisect_right(style_figures().modern.bands, distance) - 1
    return modifier + 1 if jumping else modifier


def steps_met(gunnery: int | None, piloting: int | None) -> int:
    if gunnery is None or piloting is None:
        return 0
    return sum(gunnery <= rating.gunnery and piloting <= rating.piloting for rating in style_figures().modern.ratings)


def standing(character: Character) -> ModernStanding:
    data, pilot = style_figures().modern, pilot_skills(character)
    steps = steps_met(pilot.gunnery, pilot.piloting)
    points = survived = taken = 0
    injured = False
    flaws = {}
    for entry, index, *_ in character.history:
        if isinstance(entry, log.ScenarioPlayed):
            points, survived = points + entry.victory_points, survived + (not entry.on_foot)
        elif isinstance(entry, log.Injury | log.Recovery):
            injured = isinstance(entry, log.Injury)
        elif isinstance(entry, log.ModernPromotion):
            if steps == len(data.ratings):
                flaws[index] = f"There is no rating above {data.ratings[-1].name}."
            elif injured:
                flaws[index] = "An injured pilot is not promoted."
            elif survived < (needed := (taken + 1) * data.scenarios_a_step):
                flaws[index] = f"This step takes {needed} scenarios survived, and there are {survived}."
            elif points < (cost := data.ratings[steps].cost):
                flaws[index] = f"{data.ratings[steps].name} takes {cost} Victory Points, and there are {points}."
            else:
                steps, points, taken = steps + 1, points - cost, taken + 1
    return ModernStanding(steps, points, flaws)


def _promoted_after(character: Character) -> list[tuple[date, int]]:
    """The scenario that each promotion followed, known by its date and its place among that day's."""
    days: list[date] = []
    found = []
    for event in character.history:
        if isinstance(event.entry, log.ScenarioPlayed):
            days.append(event.date)
        elif isinstance(event.entry, log.ModernPromotion) and days:
            found.append((days[-1], days.count(days[-1])))
    return found


class Modern(Style):
    @property
    def name(self) -> str:
        return style_figures().modern.name

    def skills(self, character: Character) -> tuple[str, str]:
        if not (steps := standing(character).steps):
            return super().skills(character)
        rating = style_figures().modern.ratings[steps - 1]
        return f"{rating.gunnery}+", f"{rating.piloting}+"

    def movement(self, mech: Machine) -> str:
        walk, run, jump = mech.move
        modes = [(distance, jumps) for distance, jumps in ((walk, False), (run, False), (jump, True)) if distance]
        return " / ".join(f'{distance}" +{target_modifier(distance, jumping=jumps)}' for distance, jumps in modes)

    def pilot_note(self, character: Character) -> str:
        now = standing(character)
        return f"{now.rating}, {now.victory_points} VP"

    def post(self, order: OrderOfBattle, place: SeatIndex) -> str:
        if order.command_at(place) is None:
            return ""
        return "Force Commander" if order.at(place) is order.commander else "Sub-Commander"

    def lance_note(self, seed: int, lance: int) -> str:
        return f"Mission: {Dice(seed * 1000 + lance).pick(style_figures().modern.missions)}"

    def reference(self, pilots: int) -> list[str]:
        return [
            "Movement is walk / run / jump in inches, each with its fixed target modifier.",
            "Losing the Force Commander costs −2 Initiative. For the missions, see the rule set itself.",
        ]

    def tallies(self) -> dict[str, str]:
        return super().tallies() | {"victory_points": "Victory Points"}

    def advances(self) -> dict[str, log.LogEntry]:
        return {"Rise a rating, for Victory Points": log.ModernPromotion(kind="modern-promotion")}

    def flaws(self, character: Character) -> dict[int, str]:
        return standing(character).flaws

    def refusal(self, character: Character, comrades: Sequence[Character], place: int) -> str:
        if flaw := super().refusal(character, comrades, place):
            return flaw
        then = replace(character, history=[event for event in character.history if event.place <= place])
        for comrade in comrades:
            if _promoted_after(then)[-1] in _promoted_after(comrade):
                return f"A force promotes one pilot after a scenario, and {comrade.build.name} has had this one."
        return ""
