"""What a style may change. The base class is plain BattleTech."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, NamedTuple, Self

from muster.character.figures import pilot_skills
from muster.character.model.character import Character
from muster.character.model.log import LogEntry
from muster.forces.force import Place
from muster.forces.order import OrderOfBattle
from muster.rules.models import Mech

SCALES = ("lead", "cardboard", "plastic")


class PilotFigures(NamedTuple):
    skills: tuple[str, str]
    note: str


@dataclass(frozen=True)
class Style:
    scale: str = SCALES[0]
    roll_skills: bool = False
    remembered: Mapping[str, PilotFigures] = field(default_factory=dict)

    usual_layout: ClassVar[Literal["cards", "roster"]] = "cards"
    heeds_scale: ClassVar[bool] = False
    heeds_roll_skills: ClassVar[bool] = False

    @property
    def name(self) -> str:
        return ""

    def figures(self, character: Character) -> PilotFigures:
        """What a card or a roster prints for the pilot."""
        return self.remembered.get(character.build.id) or PilotFigures(
            self.skills(character), self.pilot_note(character)
        )

    def remembering(self, characters: Iterable[Character]) -> Self:
        """Work out their figures now. Some come from the career log, which the players' briefing does not hold."""
        return replace(self, remembered={each.build.id: self.figures(each) for each in characters})

    def skills(self, character: Character) -> tuple[str, str]:
        """Gunnery and Piloting."""
        pilot = pilot_skills(character)
        return (
            "–" if pilot.gunnery is None else f"{pilot.gunnery}+",
            "–" if pilot.piloting is None else f"{pilot.piloting}+",
        )

    def movement(self, mech: Mech) -> str:
        return "/".join(map(str, mech.move))

    def pilot_note(self, character: Character) -> str:
        return ""

    def fuel(self, mech: Mech) -> int:
        """Boxes to tick off."""
        return 0

    def post(self, order: OrderOfBattle, place: Place) -> str:
        command = order.command_at(place)
        return f"{command.title()} commander" if command else ""

    def lance_note(self, order: OrderOfBattle, lance: int) -> str:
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

    def refusal(self, character: Character, comrades: Sequence[Character]) -> str:
        """Why the last entry of the character's log may not stand; empty if it may."""
        return self.flaws(character).get(len(character.history) - 1, "")
