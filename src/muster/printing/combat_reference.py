"""One page for personal combat: the order of a shot, the modifiers and the hit locations."""

from muster.printing import masthead
from muster.printing.document import Document
from muster.printing.flow import GUTTER, Section, Table, TableField, bullets, paragraph
from muster.printing.masthead import Banner
from muster.printing.pen import BODY, FAINT, SMALL, STRONG, Box, Pen
from muster.rules.book import Rules
from muster.text import signed

_UNCONFIRMED = "† Found in only one of our sources. If your rulebook differs, follow it."
_STEPS = [
    "Initiative: each rolls 2D6 and adds REF.",
    "Find the weapon's target at this range on the attacker's sheet, and add the modifiers.",
    "Roll 2D6; if untrained, the lowest two of 3D6. A 2 always misses and a 12 always hits. Tick off the shot.",
    "On a hit, roll its location and the weapon's damage, and take off what armour there absorbs.",
    "Use the armour's energy figure against lasers and flames, ballistic against other shots, melee against blows.",
    "Mark the rest on the condition monitor, from the top row down: a stroke for a bruise, a cross if lethal.",
    "The last row marked gives the target of the roll to stay conscious.",
]


def _change(change: int | None) -> str:
    if change is None:
        return "–"
    return signed(change) if change else "0"


def _modifiers(pen: Pen, width: float, rules: Rules) -> Section:
    fields = [
        TableField("When", 4, BODY),
        TableField("Ranged", 1, STRONG, "centre"),
        TableField("Melee", 1, STRONG, "centre"),
    ]
    table = Table(pen, width, fields, 23)
    rows = [
        table.row(f"{each.when} †" if each.mark == "single" else each.when, _change(each.ranged), _change(each.melee))
        for each in rules.combat.modifiers
    ]
    bands = ", ".join(f"{band} {_change(change)}" for band, change in rules.combat.ranges)
    rows += paragraph(pen, f"A sheet's targets already count armour, and range: {bands}.", width, SMALL)
    rows += paragraph(pen, _UNCONFIRMED, width, FAINT)
    return Section("Modifiers", rows, "On the target; minus helps", table.labels(), keep_together=True)


def _hit_locations(pen: Pen, width: float, rules: Rules) -> Section:
    locations = rules.combat.hit_locations
    fields = [TableField("", 1, STRONG), *(TableField(str(die), 4, SMALL, "centre") for die in range(1, 7))]
    table = Table(pen, width, fields, 22, gap=2)
    rows = [table.row(str(die), *parts) for die, parts in enumerate(locations.rows, 1)]
    title = "Hit location †" if locations.mark == "single" else "Hit location"
    return Section(title, rows + paragraph(pen, locations.note, width), "", table.labels(), keep_together=True)


def _order_of_action(pen: Pen, width: float) -> Section:
    table = Table(
        pen,
        width,
        [TableField("Who", 4, BODY), *(TableField(str(turn), 1, BODY, "centre") for turn in range(1, 6))],
        16,
    )

    def dividers(box: Box) -> None:
        for turn in range(1, 6):
            left = table.cell(str(turn), box).x - 2
            pen.line(left, box.y, left, box.bottom)

    return Section("Initiative", [table.row(extra=dividers)] * 9, "Round by round", table.labels())


def print_combat_reference(document: Document, rules: Rules, banner: Banner) -> None:
    pen = document.pen
    width = (document.body.width - GUTTER) / 2
    sections = [
        Section("A shot or a blow", bullets(pen, _STEPS, width, BODY), "Our summary"),
        _hit_locations(pen, width, rules),
        Section("Besides", bullets(pen, rules.combat.notes, width, BODY)),
        _order_of_action(pen, width),
        _modifiers(pen, width, rules),
    ]
    document.bookmark("Personal combat")
    masthead.print_pages(document, banner, "Reference", "Personal combat", rules.combat.source, sections, columns=2)
