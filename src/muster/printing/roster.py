"""A force's order of battle, or a plain list of characters."""

from collections.abc import Sequence

from muster.character import figures
from muster.character.model.character import Character
from muster.exchange.hits import hits_of
from muster.forces.force import Place
from muster.forces.initiative import battle_rules, initiative
from muster.forces.order import (
    OrderOfBattle,
    active,
    describe_battle_value,
    describe_tonnage,
    tonnage,
    total_battle_value,
)
from muster.forces.units import LANCES
from muster.printing.banners import banner_of, shared_banner
from muster.printing.document import Document
from muster.printing.flow import Row, Section, Table, TableField, bullets, paragraph
from muster.printing.fonts import BOLD
from muster.printing.masthead import fits_one_page, print_pages
from muster.printing.pen import ACCENT, BLACK, BODY, FAINT, GREY, SMALL, STRONG, Box, Ink, Pen
from muster.printing.style_reference import style_reference
from muster.printing.wording import called, dotted, is_noncombatant, status_mark, trade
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

    def vacancy(self, post: str) -> Row:
        return self.table.row(f"Vacant ({post.lower()})" if post else "Vacant")

    def pilot(self, character: Character, post: str = "") -> Row:
        pen, table, style = self.pen, self.table, self.style
        mech, worth = character.rules.mechs.get(character.mech or ""), figures.battle_value(character)
        (skills, note), fuel = style.figures(character), style.fuel(mech) if mech else 0
        unit, foot = self.height / 29, _NOTE_HEIGHT if note or fuel else 0
        gone = status_mark(character)
        about = dotted(called(character), post, ", ".join(figures.short_marks(character)).upper())
        best = ", ".join(f"{skill} {character.target(skill)}+" for skill in figures.best_skills(character)[:3])

        def details(box: Box) -> None:
            pilot, machine, hits = (table.cell(label, box) for label in ("Pilot", "Machine", "Hits"))
            name_ink = Ink(10.5, BOLD, GREY if gone else BLACK)
            pen.fit(figures.full_name(character), pilot.band(2 * unit, 13 * unit), name_ink)
            pen.fit(about, pilot.band(14.5 * unit, 11 * unit), FAINT)
            pen.fit(character.mech or trade(character), machine.band(2 * unit, 12 * unit), STRONG)
            pen.fit(describe_weapons(mech) if mech else best, machine.band(13.2 * unit, 13.6 * unit), FAINT.sized(7.2))
            if gone:
                stamp = Box(hits.x + 3, box.y + box.height / 2 - 6.5, hits.width - 3.5, 13)
                pen.panel(stamp, 1, ACCENT, 3)
                pen.fit(gone, stamp.inset(3), Ink(7.5, BOLD, ACCENT, 0.6), "centre")
            else:
                pen.squares(
                    hits.x + 4, box.y + (box.height - 7) / 2, 6.6, _HITS, (hits.width - 4) / _HITS, hits_of(character)
                )
            below = box.bottom - foot - 2.2
            pen.fit(note, Box(pilot.x, below, machine.x - pilot.x - 4, 8), Ink(7.2, colour=ACCENT))
            if fuel:
                pen.fit("Jump fuel", Box(machine.x, below, 30, 8), FAINT.sized(6.6))
                pen.squares(machine.x + 32, below + 1.2, 5.5, fuel, 7)

        tons, move = (str(mech.tons), style.movement(mech)) if mech else ("", "")
        value = "" if worth is None or gone else f"{worth:,}"
        row = table.row("", *skills, str(character.edge), "", tons, move, value, extra=details)
        return Row(row.height + foot, row.draw)


def _totals(pilots: Sequence[Character]) -> str:
    tons, worth = tonnage(pilots), total_battle_value(pilots)
    return dotted(
        f"{describe_tonnage(pilots)} tons" if tons else "", f"BV {describe_battle_value(pilots)}" if worth else ""
    )


def _initiative(pen: Pen, width: float, order: OrderOfBattle) -> list[Row]:
    table = Table(
        pen,
        width,
        [TableField("Initiative", 1, BODY), *(TableField(each, 1, STRONG, "centre") for each in TERRAINS)],
        12,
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
        places = [Place(index, seat) for seat in range(len(lance.seats))]
        seats = [(order.at(place), style.post(order, place)) for place in places]
        lines = [rows.pilot(pilot, post) if pilot else rows.vacancy(post) for pilot, post in seats]
        aside = dotted(style.lance_note(order, index), order.weight_of(lance), _totals(order.in_lance(lance)))
        sections.append(Section(order.title_of(lance), lines, aside, rows.table.labels(), keep_together=True))
    return sections


def print_force(document: Document, order: OrderOfBattle, style: Style, side: str = "") -> None:
    """Up to a company, the rows are as tall as one page allows."""
    pen, width, force = document.pen, document.body.width, order.force
    foot = style_reference(pen, width, style, len(order.ready()))
    if force.regiment:
        lines = bullets(pen, battle_rules(order) or ["No battlefield rules."], width, SMALL)
        foot.insert(0, Section("Regiment rules", [*lines, *_initiative(pen, width, order)], keep_together=True))
    heights = _ROW_HEIGHTS if len(force.lances) <= LANCES["company"] else ()
    for height in (*heights, _USUAL_HEIGHT):
        sections = [*_lances(_PilotRows(pen, width, style, height), order), *foot]
        if fits_one_page(document, sections):
            break
    document.bookmark(f"{force.name}: order of battle")
    print_pages(document, banner_of(order.faction), side or "Order of battle", force.name, order.facts(), sections)


def print_list(document: Document, characters: Sequence[Character], style: Style) -> None:
    pen, width = document.pen, document.body.width
    rows = _PilotRows(pen, width, style)
    sections = [Section("Personnel", [rows.pilot(character) for character in characters], labels=rows.table.labels())]
    regiments = {each.posting.regiment: each for each in characters if not is_noncombatant(each)}
    rules = [
        f"{name}: {' '.join(lines)}" for name, each in regiments.items() if (lines := figures.regiment_rules(each))
    ]
    if rules:
        sections.append(Section("Regiment rules", bullets(pen, rules, width)))
    sections += style_reference(pen, width, style, len(active(characters)))
    facts = dotted(counted(len(characters), "character"), _totals(characters))
    print_pages(document, shared_banner(characters), "Roster", "Muster roll", facts, sections)
