"""A scenario's briefing: a page for each side, with only what is read at the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from muster.printing import masthead
from muster.printing.cards import excerpt, skill_target
from muster.printing.cells import panels, style_reference
from muster.printing.document import Document
from muster.printing.flow import PageColumn, Row, Section, Table, TableField, below, bullets, height_of, paragraph
from muster.printing.fonts import BOLD
from muster.printing.force_pages import PilotRows, print_force
from muster.printing.masthead import Banner, banner_of, print_pages, shared_banner
from muster.printing.pen import BODY, FAINT, SMALL, STRONG, Box, Ink, Pen
from muster.rules.schema.generation import Side
from muster.sheet.character import CharacterSheet
from muster.sheet.force import ForceSheet
from muster.sheet.scenario import ScenarioSheet
from muster.styles.style import Style
from muster.text import capitalised, counted, dotted, joined, tallied

_PROSE, _FORCE_NAME = Ink(10), Ink(13, BOLD)
_PENCIL_LINE = 17
_FEWEST_PENCIL_LINES = 3
_MOST_PILOTS = 30
"""More never fit, so their rows are not measured."""


class _Setting(NamedTuple):
    scale: float
    pilot_row: int
    """Its height. With 0, the order of battle has pages of its own."""
    has_whole_notes: bool = True


# From the roomiest to the tightest.
_SETTINGS = (
    *(_Setting(1, height) for height in (34, 28, 24)),
    *(_Setting(scale, 24) for scale in (0.92, 0.84)),
    *(_Setting(scale, 24, has_whole_notes=False) for scale in (1, 0.84, 0.76)),
    *(_Setting(scale, 0, has_whole_notes=False) for scale in (1, 0.88, 0.76)),
)


@dataclass(frozen=True)
class _Sections:
    """The parts of a briefing, in one setting."""

    pen: Pen
    width: float
    scenario: ScenarioSheet
    style: Style
    setting: _Setting

    def shared_page(self, side: Side) -> list[Section]:
        """What both sides know, and the force of one."""
        scenario, pen, width = self.scenario, self.pen, self.width
        maps = f"{counted(len(scenario.mapsheets), 'mapsheet')}: {', '.join(tallied(scenario.mapsheets))}."
        role = f"You are the {side.lower()}" if scenario.is_for_players else ""
        return [
            self._prose("Situation", scenario.situation),
            Section("Victory", bullets(pen, [*filter(None, [scenario.about]), *scenario.victory], width, BODY), role),
            Section("Set-up", bullets(pen, [maps, *scenario.setup, *scenario.conditions], width, BODY)),
            *self._force(side),
            *style_reference(pen, width, self.style, scenario.sides[side].active_pilots),
            Section("In every scenario", bullets(pen, scenario.general_rules, width)),
        ]

    def gamemasters_page(self, side: Side) -> list[Section]:
        return [self._prose("Gamemaster's notes", self.scenario.notes), *self._force(side), self._cast()]

    def page_on_foot(self) -> list[Section]:
        scenario = self.scenario
        fields = [TableField("Name", 3, STRONG), TableField("Who", 2.4, SMALL), TableField("Best at", 7, SMALL)]
        table = Table(self.pen, self.width, fields, 16)
        party = [
            table.row(each.full_name, each.trade, ", ".join(map(skill_target, each.best_skills[:4])))
            for each in scenario.party
        ]
        return [
            self._prose("Situation", scenario.situation),
            self._prose("Gamemaster's notes", scenario.notes),
            Section("The party", party, labels=table.labels()),
            self._results(scenario.party),
            self._cast(),
        ]

    def _prose(self, title: str, text: str) -> Section:
        return Section(title, paragraph(self.pen, text, self.width, _PROSE) if text else [])

    def _force(self, side: Side) -> list[Section]:
        force, initiative = self.scenario.sides[side], self.scenario.initiative[side]
        rows = [
            Row(19, lambda box: self.pen.fit(force.name, box.band(3, 16), _FORCE_NAME)),
            panels(self.pen, _figures(force, str(initiative)), 11, 30),
        ]
        remarks = [
            initiative.besides and "* A special rule may change the Initiative.",
            self.scenario.is_for_players and "The enemy may change your Initiative: ask the gamemaster.",
            self.style.name
            and f"Play by these figures, which are {self.style.name}'s. Record sheets have the standard ones.",
            not self.setting.pilot_row and "The order of battle follows the briefing.",
        ]
        if remark := joined(*remarks, by=" "):
            rows += paragraph(self.pen, remark, self.width, FAINT)
        pilots = PilotRows(self.pen, self.width, self.setting.pilot_row)
        return [
            Section(side, rows, force.serves),
            *(map(pilots.lance, force.lances) if self.setting.pilot_row else ()),
            Section("Special rules", bullets(self.pen, self.scenario.rules_of(side), self.width, BODY)),
            self._results(force.pilots if self.setting.pilot_row else []),
        ]

    def _results(self, pilots: Sequence[CharacterSheet]) -> Section:
        return Section("Results", bullets(self.pen, self.scenario.result_lines(pilots), self.width, BODY))

    def _cast(self) -> Section:
        def rows_for(sheet: CharacterSheet) -> list[Row]:
            def draw(box: Box) -> None:
                name, about = box.band(3, box.height - 3).columns([2, 3])
                self.pen.fit(sheet.full_name, name, STRONG)
                self.pen.fit(dotted(sheet.flags, sheet.trade, sheet.allegiance), about, FAINT, "right")

            notes = sheet.notes if self.setting.has_whole_notes else excerpt(sheet.notes)
            lines = paragraph(self.pen, notes or sheet.hook, self.width, BODY if notes else FAINT)
            return [Row(15, draw), *(lines if notes or sheet.hook else []), Row(3, self.pen.underline)]

        return Section("Cast", [row for sheet in self.scenario.cast for row in rows_for(sheet)])


def _figures(force: ForceSheet, initiative: str) -> dict[str, str]:
    machines = [pilot.machine for pilot in force.pilots if pilot.machine and not pilot.fate]
    is_all_mechs = machines and all(machine.kind == "mech" for machine in machines)
    strength = counted(force.units, "'Mech" if is_all_mechs else "unit" if machines else "warrior")
    return {
        "Strength": joined(strength, force.tons.amount and f"{force.tons} tons"),
        "Battle Value": str(force.battle_value),
        "Quality": joined(force.experience, force.rating and f"rating {force.rating}"),
        "Initiative": initiative,
    }


def print_briefing(document: Document, scenario: ScenarioSheet, style: Style) -> None:
    page = partial(_print_page, document, scenario, style)
    if not scenario.sides:
        document.bookmark("Briefing")
        page(1, shared_banner(scenario.party), _Sections.page_on_foot, _SETTINGS)
    too_large = []
    for number, (side, force) in enumerate(scenario.sides.items(), 1):
        document.bookmark(f"Briefing: {force.name}")
        contents = partial(_Sections.shared_page if number == 1 else _Sections.gamemasters_page, side=side)
        settings = [each for each in _SETTINGS if not each.pilot_row or force.seats <= _MOST_PILOTS]
        if not page(number, banner_of(force.faction), contents, settings).pilot_row:
            too_large.append(side)
    for side in too_large:
        print_force(document, scenario.sides[side], style, side)


def _print_page(
    document: Document,
    scenario: ScenarioSheet,
    style: Style,
    number: int,
    banner: Banner,
    contents: Callable[[_Sections], list[Section]],
    settings: Sequence[_Setting],
) -> _Setting:
    """Print in the roomiest setting that fits one page, and return it. Only the gamemaster's own words can run on."""
    pen, room = document.pen, below(document.body, document.body.y + masthead.HEIGHT + 2)
    kind = "Briefing" if scenario.is_for_players else "Gamemaster's briefing"
    titles = (kind, scenario.heading, capitalised(dotted(*scenario.facts)))

    def sections_in(setting: _Setting) -> list[Section]:
        return [
            each for each in contents(_Sections(pen, room.width / setting.scale, scenario, style, setting)) if each.rows
        ]

    for setting in settings:
        sections = sections_in(setting)
        if height_of(sections) * setting.scale <= room.height:
            masthead.masthead(pen, document.body, banner, *titles)
            with pen.shrunk(room, setting.scale) as box:
                _with_pencil_lines(pen, PageColumn(box, sections)).draw(pen, fill=False)
            document.end_page(number, len(scenario.sides) or 1)
            return setting
    print_pages(document, banner, *titles, sections_in(settings[0]))
    return settings[0]


def _with_pencil_lines(pen: Pen, column: PageColumn) -> PageColumn:
    notes = Section("Notes", [])
    count = int((column.room - notes.height) / _PENCIL_LINE)
    if count >= _FEWEST_PENCIL_LINES:
        column.sections.append(replace(notes, rows=[Row(_PENCIL_LINE, pen.underline)] * count))
    return column
