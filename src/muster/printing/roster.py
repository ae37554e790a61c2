"""A force's order of battle, or a plain list of characters."""

from collections.abc import Sequence

from muster.character import figures
from muster.character.model.character import Character
from muster.forces.force import LANCES, OrderOfBattle, Place, tonnage
from muster.forces.initiative import battle_rules, initiative
from muster.printing.document import Document
from muster.printing.flow import Field, Row, Section, Table, bullets, paragraph
from muster.printing.fonts import BOLD
from muster.printing.masthead import fits_one_page, print_pages
from muster.printing.pen import BODY, FAINT, RED, SMALL, STRONG, Box, Ink, Pen
from muster.printing.reference import style_reference
from muster.rules.describe import counted, describe_weapons
from muster.rules.schema import TERRAINS
from muster.styles.style import Style

_FIGURE = Ink(12, BOLD)
_HITS = 6
_ROW_HEIGHTS = range(38, 21, -1)
_USUAL_HEIGHT = 31
_NOTE_HEIGHT = 7.5


class _PilotRows:
    def __init__(self, pen: Pen, width: float, style: Style, height: float = _USUAL_HEIGHT) -> None:
        self.pen, self.style, self.height = pen, style, height
        fields = [
            Field("Pilot", 132, STRONG),
            Field("Gun.", 23, _FIGURE, "centre"),
            Field("Pil.", 23, _FIGURE, "centre"),
            Field("Edge", 21, BODY, "centre"),
            Field("Machine", 160, STRONG),
            Field("Tons", 21, BODY, "centre"),
            Field("Move", 74, BODY, "centre"),
            Field("Hits", 52, BODY),
        ]
        self.table = Table(pen, width, fields, height)

    def vacancy(self, post: str) -> Row:
        return self.table.row(f"Vacant ({post.lower()})" if post else "Vacant")

    def pilot(self, character: Character, post: str = "") -> Row:
        pen, table, style, build = self.pen, self.table, self.style, character.build
        mech = character.rules.mechs.get(character.mech or "")
        about = [build.callsign and f"“{build.callsign}”", post, ", ".join(figures.short_marks(character)).upper()]
        note, fuel = style.pilot_note(character), style.fuel(mech) if mech else 0
        name, unit, foot = figures.full_name(character), self.height / 29, _NOTE_HEIGHT * bool(note or fuel)

        def details(box: Box) -> None:
            pilot, machine, hits = table.cell(0, box), table.cell(4, box), table.cell(7, box)
            pen.fit(name, pilot.band(2 * unit, 13 * unit), Ink(10.5, BOLD))
            pen.fit(" · ".join(filter(None, about)), pilot.band(14.5 * unit, 11 * unit), FAINT)
            title = character.mech or (character.mos.name if character.mos else "")
            pen.fit(title, machine.band(2 * unit, 12 * unit), STRONG)
            pen.fit(describe_weapons(mech) if mech else "", machine.band(13.2 * unit, 13.6 * unit), FAINT.sized(7.2))
            pen.squares(hits.x + 4, box.y + (box.height - 7) / 2, 6.6, _HITS, (hits.width - 4) / _HITS)
            below = box.bottom - foot - 2.2
            pen.fit(note, Box(pilot.x, below, machine.x - pilot.x - 4, 8), Ink(7.2, colour=RED))
            if fuel:
                pen.fit("Jump fuel", Box(machine.x, below, 30, 8), FAINT.sized(6.6))
                pen.squares(machine.x + 32, below + 1.2, 5.5, fuel, 7)

        tons, move = (str(mech.tons), style.movement(mech)) if mech else ("", "")
        row = table.row("", *style.skills(character), str(character.edge), "", tons, move, extra=details)
        return Row(row.height + foot, row.draw)


def _initiative(pen: Pen, width: float, order: OrderOfBattle) -> list[Row]:
    table = Table(
        pen, width, [Field("Initiative", 1, BODY), *(Field(each, 1, STRONG, "centre") for each in TERRAINS)], 12
    )
    lines = {
        time: [str(initiative(order, each, night=time == "Night")) for each in TERRAINS] for time in ("Day", "Night")
    }
    rows = [table.labels(), *(table.row(time, *cells) for time, cells in lines.items())]
    if any("*" in cell for cell in lines["Night"]):
        rows += paragraph(pen, "* A rule above may change this in the battle.", width, FAINT)
    return [Row(4, lambda box: None), *rows]


def _lances(rows: _PilotRows, order: OrderOfBattle) -> list[Section]:
    force, style = order.force, rows.style
    sections = []
    for index, lance in enumerate(force.lances):
        seats = [
            (order.at(place), style.post(order, place)) for place in (Place(index, n) for n in range(len(lance.seats)))
        ]
        lines = [rows.pilot(pilot, post) if pilot else rows.vacancy(post) for pilot, post in seats]
        aside = [style.lance_note(order, index), lance.weight_class, f"{tonnage(order.in_lance(lance))} tons"]
        title = lance.name if force.size == "company" else lance.title
        sections.append(Section(title, lines, " · ".join(filter(None, aside)), rows.table.labels(), keep_together=True))
    return sections


def print_force(document: Document, order: OrderOfBattle, style: Style, role: str = "") -> None:
    """Up to a company, the rows are as tall as one page allows."""
    pen, width, force = document.pen, document.body.width, order.force
    foot = style_reference(pen, width, style, len(order.everyone()))
    if force.regiment:
        lines = bullets(pen, battle_rules(order) or ["No battlefield rules."], width, SMALL)
        foot.insert(0, Section("Regiment rules", [*lines, *_initiative(pen, width, order)], keep_together=True))
    for height in (*(_ROW_HEIGHTS if len(force.lances) <= LANCES["company"] else ()), _USUAL_HEIGHT):
        sections = [*_lances(_PilotRows(pen, width, style, height), order), *foot]
        if fits_one_page(document, sections):
            break
    document.bookmark(f"{force.name}: order of battle")
    print_pages(document, role or "Order of battle", force.name, order.facts(), sections)


def print_list(document: Document, characters: Sequence[Character], style: Style) -> None:
    pen, width = document.pen, document.body.width
    rows = _PilotRows(pen, width, style)
    sections = [Section("Personnel", [rows.pilot(character) for character in characters], labels=rows.table.labels())]
    regiments = {each.posting.regiment: each for each in characters if each.posting.regiment}
    rules = [
        f"{name}: {' '.join(lines)}" for name, each in regiments.items() if (lines := figures.regiment_rules(each))
    ]
    sections += [Section("Regiment rules", bullets(pen, rules, width))] if rules else []
    facts = f"{counted(len(characters), 'character')} · {tonnage(list(characters)):,} tons"
    print_pages(
        document, "Roster", "Muster roll", facts, sections + style_reference(pen, width, style, len(characters))
    )
