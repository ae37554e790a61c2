"""A force's order of battle, and a plain list of characters."""

from muster.forces.order import Total
from muster.printing.cells import style_reference
from muster.printing.document import Document
from muster.printing.flow import Row, Section, Table, TableField, bullets, paragraph
from muster.printing.fonts import BOLD
from muster.printing.masthead import banner_of, fits_one_page, print_pages, shared_banner
from muster.printing.pen import ACCENT, BLACK, BODY, FAINT, GREY, SMALL, STRONG, Box, Ink, Pen
from muster.rules.schema.base import TERRAINS
from muster.sheet.character import CharacterSheet
from muster.sheet.force import ForceSheet, LanceSheet, PeopleSheet
from muster.styles.style import Style
from muster.text import counted, dotted

_FIGURE = Ink(12, BOLD)
_HITS = 6
_ROW_HEIGHTS = range(38, 21, -1)
_USUAL_HEIGHT = 31
_NOTE_HEIGHT = 7.5
_LANCES_ON_ONE_PAGE = 3


class PilotRows:
    def __init__(self, pen: Pen, width: float, height: float = _USUAL_HEIGHT) -> None:
        self.pen, self.height = pen, height
        fields = [
            TableField("Pilot", 126, STRONG),
            TableField("Gun.", 21, _FIGURE, "centre"),
            TableField("Pil.", 21, _FIGURE, "centre"),
            TableField("Edge", 20, BODY, "centre"),
            TableField("Machine", 152, STRONG),
            TableField("Tons", 20, BODY, "centre"),
            TableField("Move", 66, BODY, "centre"),
            TableField("BV", 26, BODY, "right"),
            TableField("Hits", 52, BODY, "centre"),
        ]
        self.table = Table(pen, width, fields, height)

    def lance(self, lance: LanceSheet) -> Section:
        lines = [self.pilot(pilot, post) if pilot else self.vacancy(post) for _, pilot, post in lance.seats]
        aside = dotted(lance.note, lance.weight_class, _totals(lance.tons, lance.battle_value))
        return Section(lance.title, lines, aside, self.table.labels(), keep_together=True)

    def vacancy(self, post: str) -> Row:
        return self.table.row(f"Vacant ({post.lower()})" if post else "Vacant")

    def pilot(self, sheet: CharacterSheet, post: str = "") -> Row:
        pen, table, worth = self.pen, self.table, sheet.battle_value
        skills, note, move, fuel = sheet.styled
        tons, armament = (sheet.machine.tons, sheet.machine.armament) if sheet.machine else (0, "")
        unit, foot = self.height / 29, _NOTE_HEIGHT if note or fuel else 0
        gone = sheet.fate.upper()
        post = post or (sheet.squad_leader and f"In {sheet.squad_leader}'s squad")
        about = dotted(sheet.called, post, ", ".join(sheet.short_marks).upper())
        best = ", ".join(f"{line.name} {line.targets}" for line in sheet.best_skills[:3])

        def details(box: Box) -> None:
            pilot, machine, hits = (table.cell(label, box) for label in ("Pilot", "Machine", "Hits"))
            name_ink = Ink(10.5, BOLD, GREY if gone else BLACK)
            pen.fit(sheet.full_name, pilot.band(2 * unit, 13 * unit), name_ink)
            pen.fit(about, pilot.band(14.5 * unit, 11 * unit), FAINT)
            pen.fit(sheet.machine_name or sheet.trade, machine.band(2 * unit, 12 * unit), STRONG)
            pen.fit(armament or best, machine.band(13.2 * unit, 13.6 * unit), FAINT.sized(7.2))
            if gone:
                stamp = Box(hits.x + 3, box.y + box.height / 2 - 6.5, hits.width - 3.5, 13)
                pen.panel(stamp, 1, ACCENT, 3)
                pen.fit(gone, stamp.inset(3), Ink(7.5, BOLD, ACCENT, 0.6), "centre")
            else:
                pen.squares(hits.x + 4, box.y + (box.height - 7) / 2, 6.6, _HITS, (hits.width - 4) / _HITS, sheet.hits)
            below = box.bottom - foot - 2.2
            pen.fit(note, Box(pilot.x, below, machine.x - pilot.x - 4, 8), Ink(7.2, colour=ACCENT))
            if fuel:
                pen.fit("Jump fuel", Box(machine.x, below, 30, 8), FAINT.sized(6.6))
                pen.squares(machine.x + 32, below + 1.2, 5.5, fuel, 7)

        value = "" if worth is None or gone else f"{worth:,}"
        row = table.row("", *skills, str(sheet.edge), "", str(tons or ""), move, value, extra=details)
        return Row(row.height + foot, row.draw)


def _totals(tons: Total, battle_value: Total) -> str:
    return dotted(tons.amount and f"{tons} tons", battle_value.amount and f"BV {battle_value}")


def _initiative(pen: Pen, width: float, force: ForceSheet) -> list[Row]:
    table = Table(
        pen,
        width,
        [TableField("Initiative", 1, BODY), *(TableField(each, 1, STRONG, "centre") for each in TERRAINS)],
        12,
    )
    lines = {time: [str(force.initiative[each, time == "Night"]) for each in TERRAINS] for time in ("Day", "Night")}
    rows = [table.labels(), *(table.row(time, *cells) for time, cells in lines.items())]
    if any("*" in cell for cell in lines["Night"]):
        rows += paragraph(pen, "* A rule above may change this in the battle.", width, FAINT)
    return [Row(4, lambda box: None), *rows]


def print_force(document: Document, force: ForceSheet, style: Style, side: str = "") -> None:
    """Print a force's roster. Up to a company, the rows are as tall as one page allows."""
    pen, width = document.pen, document.body.width
    foot = style_reference(pen, width, style, force.active_pilots)
    if force.regiment:
        lines = bullets(pen, force.battle_rules or ["No battlefield rules."], width, SMALL)
        foot.insert(0, Section("Regiment rules", [*lines, *_initiative(pen, width, force)], keep_together=True))
    heights = _ROW_HEIGHTS if len(force.lances) <= _LANCES_ON_ONE_PAGE else ()
    for height in (*heights, _USUAL_HEIGHT):
        rows = PilotRows(pen, width, height)
        sections = [*map(rows.lance, force.lances), *foot]
        if fits_one_page(document, sections):
            break
    document.bookmark(f"{force.name}: order of battle")
    print_pages(
        document, banner_of(force.faction), side or "Order of battle", force.name, dotted(*force.facts), sections
    )


def print_list(document: Document, people: PeopleSheet, style: Style) -> None:
    pen, width = document.pen, document.body.width
    rows, sheets = PilotRows(pen, width), people.pilots
    sections = [Section("Personnel", [rows.pilot(sheet) for sheet in sheets], labels=rows.table.labels())]
    regiments = {each.regiment: each for each in sheets if not each.is_noncombatant}
    # People of one regiment may serve in different parts of it, so all its rules are given, each with its condition.
    told = {name: [*each.regiment_rules, *each.rules_not_in_force] for name, each in regiments.items()}
    rules = [f"{name}: {' '.join(lines)}" for name, lines in told.items() if lines]
    if rules:
        sections.append(Section("Regiment rules", bullets(pen, rules, width)))
    sections += style_reference(pen, width, style, sum(not each.fate for each in sheets))
    facts = dotted(counted(len(sheets), "character"), _totals(people.tons, people.battle_value))
    print_pages(document, shared_banner(sheets), "Roster", "Muster roll", facts, sections)
