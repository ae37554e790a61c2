"""One pilot's row in the grid of a battle's results."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from textual.content import Content

from muster.character.engine.figures import all_boxes, pilot_skills
from muster.character.model.character import Character
from muster.character.model.log import STATUSES
from muster.forces.scenario import Scenario
from muster.session.results import PilotResult
from muster.styles.style import Style
from muster.text import counted, joined
from muster.tui.kit.text import MUTED, WARNING, styled

ABSENT = "absent"


@dataclass(frozen=True)
class Tally:
    """One column of the grid: a number, or else one of a few words."""

    heading: str
    about: str
    words: tuple[str, ...] = ()


AP = Tally("AP", "Adventure Points.")
GUNNERY = Tally("Gun", "Skill Points in Gunnery, before any regiment's multiplier.")
PILOTING = Tally("Pil", "Skill Points in Piloting, before any regiment's multiplier.")
KILLS = Tally("Kills", "Enemy units destroyed.")
LETHAL = Tally("Lethal", "Boxes of lethal damage, on top of those already marked.")
BRUISE = Tally("Bruise", "Boxes of bruise damage, on top of those already marked.")
MECH = Tally("Machine", "Whether the machine came home.", ("kept", "lost"))
FATE = Tally("Fate", "Active, killed, captured or retired; or absent, to leave them out.", (*STATUSES, ABSENT))
VICTORY_POINTS = Tally("VP", "Victory Points, in Modern BattleTech.")
ASSISTS = Tally("Assists", "Assists, by Master Arminas's rules.")
TALLIES_ON_FOOT = (AP, LETHAL, BRUISE, FATE)


def tallies_for(style: Style) -> list[Tally]:
    """The grid's columns, with those that a fan rule set counts."""
    own = {"victory_points": VICTORY_POINTS, "assists": ASSISTS}
    return [
        AP,
        GUNNERY,
        PILOTING,
        KILLS,
        *(own[key] for key in own if key in style.tallies()),
        LETHAL,
        BRUISE,
        MECH,
        FATE,
    ]


@dataclass
class ResultRow:
    pilot: Character | None
    """None for the row that sets everyone's."""
    counts: Counter[Tally] = field(default_factory=Counter)
    other_skills: dict[str, int] = field(default_factory=dict)

    recorded: str = ""
    """The casualties that their log has for this scenario already."""

    @classmethod
    def as_recorded(cls, pilot: Character, scenario: Scenario | None) -> Self:
        """A row that starts with the pilot's fate, and with any tallies that the scenario has for them."""
        row = cls(pilot, Counter({FATE: STATUSES.index(pilot.status)}))
        if scenario and pilot.build.id in scenario.aftermath:
            entry, casualties = scenario.aftermath[pilot.build.id]
            row.counts.update({KILLS: entry.kills, ASSISTS: entry.assists, VICTORY_POINTS: entry.victory_points})
            row.recorded = joined(*casualties, by="; ")
        return row

    def word(self, tally: Tally) -> str:
        return tally.words[self.counts[tally]]

    def name_cell(self) -> Content:
        if self.pilot is None:
            return styled("Everyone", "bold")
        return styled(self.pilot.build.name + (" +" if self.other_skills else ""))

    def other_skills_cell(self) -> str:
        return ", ".join(f"{points} in {skill}" for skill, points in self.other_skills.items())

    def cell(self, tally: Tally) -> Content:
        count = self.counts[tally]
        if tally is MECH and self.pilot and not self.pilot.mech:
            return styled("none", MUTED)
        if tally.words:
            return styled(self.word(tally).ljust(max(map(len, tally.words))), WARNING if count else MUTED)
        return styled(f"{count:>3}", "bold") if count else styled("  ·", MUTED)

    def losses(self) -> list[str]:
        """What is graver than the figures show."""
        if self.pilot is None or self.word(FATE) == ABSENT:
            return []
        losses = [self.word(FATE)] if self.counts[FATE] or self.pilot.status != "active" else []
        if self.counts[MECH] and self.pilot.mech:
            losses.append("machine lost")
        if new := self.counts[LETHAL] + self.counts[BRUISE]:
            marked = self.pilot.wounds.boxes + new
            boxes = all_boxes(self.pilot)
            is_doubtful = marked >= boxes and not self.counts[FATE]
            told = f"{min(marked, boxes)} of {boxes} boxes marked"
            losses.append(f"{told}, yet still active" if is_doubtful else told)
        return losses

    def summary(self, pilot: Character) -> str:
        """All that will be recorded."""
        if self.word(FATE) == ABSENT:
            return "absent, so nothing"
        result = self.result(pilot)
        parts = [
            "a scenario fought",
            result.kills and counted(result.kills, "kill"),
            result.assists and counted(result.assists, "assist"),
            result.victory_points and f"{result.victory_points} VP",
            result.adventure_points and f"{result.adventure_points} AP",
            *(f"{points} SP in {skill}" for skill, points in result.skill_points.items() if points),
            result.lethal and f"{result.lethal} lethal",
            result.bruise and f"{result.bruise} bruise",
        ]
        return joined(*parts, *self.losses(), by=", ")

    def result(self, pilot: Character) -> PilotResult:
        skills = pilot_skills(pilot)
        points = Counter(self.other_skills)
        points[skills.gunnery_skill] += self.counts[GUNNERY]
        points[skills.piloting_skill] += self.counts[PILOTING]
        return PilotResult(
            adventure_points=self.counts[AP],
            skill_points=dict(points),
            kills=self.counts[KILLS],
            assists=self.counts[ASSISTS],
            victory_points=self.counts[VICTORY_POINTS],
            lethal=self.counts[LETHAL],
            bruise=self.counts[BRUISE],
            lost_mech=self.word(MECH) == "lost" and pilot.mech is not None,
            status=None if self.word(FATE) == pilot.status else STATUSES[self.counts[FATE]],
        )
