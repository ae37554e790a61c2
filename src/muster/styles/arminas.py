"""Master Arminas's rules: skills from 0 to 6, higher being better, bought with kills."""

import zlib
from typing import NamedTuple

from muster.character.engine.figures import pilot_skills
from muster.character.model import log
from muster.character.model.character import Character
from muster.dice import Dice
from muster.rules.machines.model import Machine
from muster.styles.style import Style, style_figures

HIGHEST = 6
_LOWEST_BASE = 2
_INCHES_A_HEX = 2


class ArminasStanding(NamedTuple):
    gunnery: int
    piloting: int
    kills: int
    """With assists counted in, and less those spent."""
    flaws: dict[int, str]


def converted(target: int | None) -> int:
    return 0 if target is None else style_figures().arminas.converted[min(HIGHEST, max(0, target))]


class Arminas(Style):
    heeds_roll_skills = True

    @property
    def name(self) -> str:
        return style_figures().arminas.name

    def standing(self, character: Character) -> ArminasStanding:
        data, pilot = style_figures().arminas, pilot_skills(character)
        piloting = None if pilot.piloting is None else pilot.piloting - 1
        skills = {"gunnery": converted(pilot.gunnery), "piloting": converted(piloting)}
        if self.roll_skills and character.build.kind == "npc":
            dice = Dice(zlib.crc32(character.build.id.encode()))  # So that a pilot's card and roster agree.
            skills = {skill: dice.on_table(data.rolled) for skill in skills}
        kills, assists, flaws = 0, 0, {}
        for entry, index, *_ in character.history:
            if isinstance(entry, log.ScenarioPlayed):
                earned, assists = divmod(assists + entry.assists, data.assists_a_kill)
                kills += entry.kills + earned
            elif isinstance(entry, log.ArminasPoint):
                if skills[entry.skill] >= HIGHEST:
                    flaws[index] = f"{entry.skill.title()} may not pass {HIGHEST}."
                elif kills < data.kills_a_point:
                    flaws[index] = f"A point takes {data.kills_a_point} kills, and there are {kills}."
                else:
                    skills[entry.skill] += 1
                    kills -= data.kills_a_point
        return ArminasStanding(skills["gunnery"], skills["piloting"], kills, flaws)

    def skills(self, character: Character) -> tuple[str, str]:
        now = self.standing(character)
        return str(now.gunnery), str(now.piloting)

    def movement(self, mech: Machine) -> str:
        inches = "/".join(str(_INCHES_A_HEX * hexes) for hexes in mech.move)
        return f'{super().movement(mech)} ({inches}")'

    def pilot_note(self, character: Character) -> str:
        now = self.standing(character)
        hits = f"to hit −{now.gunnery}, to be hit +{now.piloting}"
        return f"Piloting check {HIGHEST - now.piloting}+, {hits}, kills {now.kills}"

    def fuel(self, mech: Machine) -> int:
        _, _, jump = mech.move
        return style_figures().arminas.jumps if jump else 0

    def reference(self, pilots: int) -> list[str]:
        return [
            "To hit = base − own Gunnery + target's Piloting + movement. Attacker: walked +1, ran +2, jumped +3. "
            "Target: +1 for 3 hexes, +1 for each 2 more, +1 if it jumped. A hex is 2 inches."
        ]

    def table(self) -> list[list[str]]:
        ends = style_figures().arminas.ranges
        spans = [f"{start + 1}–{end}" for start, end in zip((-1, *ends), ends, strict=False)]
        bases = range(_LOWEST_BASE, _LOWEST_BASE + len(ends) + 1)
        return [["Hexes", *spans, f"{ends[-1] + 1}+"], ["Base to hit", *map(str, bases)]]

    def tallies(self) -> dict[str, str]:
        return super().tallies() | {"assists": "Assists"}

    def advances(self) -> dict[str, log.LogEntry]:
        return {
            "Buy a point of Gunnery with kills": log.ArminasPoint(kind="arminas-point", skill="gunnery"),
            "Buy a point of Piloting with kills": log.ArminasPoint(kind="arminas-point", skill="piloting"),
        }

    def flaws(self, character: Character) -> dict[int, str]:
        return self.standing(character).flaws
