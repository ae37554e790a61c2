"""What a style may change, and the models of the styles' data. The base class is plain BattleTech."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Literal

from muster.character.engine.figures import pilot_skills
from muster.character.model.character import Character
from muster.character.model.log import LogEntry
from muster.forces.force import SeatIndex
from muster.forces.order import OrderOfBattle
from muster.rules.data_files import read_extra
from muster.rules.machines.model import Machine
from muster.rules.schema.base import Model
from muster.text import target_text

SCALES = ("lead", "cardboard", "plastic")


@dataclass(frozen=True)
class Style:
    scale: str = SCALES[0]
    roll_skills: bool = False

    usual_layout: ClassVar[Literal["cards", "roster"]] = "cards"
    heeds_scale: ClassVar[bool] = False
    heeds_roll_skills: ClassVar[bool] = False

    @property
    def name(self) -> str:
        return ""

    def skills(self, character: Character) -> tuple[str, str]:
        """Gunnery and Piloting, as this style writes them."""
        pilot = pilot_skills(character)
        return target_text(pilot.gunnery), target_text(pilot.piloting)

    def movement(self, mech: Machine) -> str:
        return "/".join(map(str, mech.move))

    def pilot_note(self, character: Character) -> str:
        return ""

    def fuel(self, mech: Machine) -> int:
        """How many boxes of fuel there are to tick off."""
        return 0

    def post(self, order: OrderOfBattle, place: SeatIndex) -> str:
        command = order.command_at(place)
        return f"{command.title()} commander" if command else ""

    def lance_note(self, seed: int, lance: int) -> str:
        """What stands beside a lance's name. Anything that is rolled for it follows from `seed`."""
        return ""

    def reference(self, pilots: int) -> list[str]:
        """Lines for the foot of a roster, or of a page of cards."""
        return []

    def table(self) -> list[list[str]]:
        """Rows of figures to go with the reference, each led by its heading."""
        return []

    def tallies(self) -> dict[str, str]:
        """What it counts after a scenario: fields of that log entry, with their labels."""
        return {"kills": "Kills"}

    def advances(self) -> dict[str, LogEntry]:
        """The log entries that only this style heeds, by what each does."""
        return {}

    def flaws(self, character: Character) -> dict[int, str]:
        """Why entries of this style's own do not hold, by their place in the log."""
        return {}

    def refusal(self, character: Character, comrades: Sequence[Character], place: int) -> str:
        """Why the entry at this place in the character's log may not stand; empty if it may."""
        return self.flaws(character).get(place, "")


class ModernRating(Model):
    name: str
    gunnery: int
    piloting: int
    cost: int


class ModernFigures(Model):
    name: str
    bands: tuple[int, ...]
    scenarios_a_step: int
    missions: tuple[str, ...]
    ratings: tuple[ModernRating, ...]


class ArminasFigures(Model):
    name: str
    converted: tuple[int, ...]
    rolled: tuple[int, ...]
    kills_a_point: int
    assists_a_kill: int
    jumps: int
    ranges: tuple[int, ...]


class MiniaturesFigures(Model):
    name: str
    hex_centimetres: int
    scales: dict[str, float]


class DiplomacyFigures(Model):
    name: str
    damage: dict[str, int]
    academy: int
    tech_levels: tuple[int, ...]


class StyleFigures(Model):
    modern: ModernFigures
    arminas: ArminasFigures
    miniatures: MiniaturesFigures
    diplomacy: DiplomacyFigures


@cache
def style_figures() -> StyleFigures:
    return read_extra("styles.toml", StyleFigures)
