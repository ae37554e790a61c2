"""What a personal fight needs, for sheets and stat blocks alike: the condition monitor, weapons and armour."""

from math import ceil

from muster.character.engine.loadout import Protection, RangeBand, ReadyWeapon
from muster.character.model.character import Wounds
from muster.printing.cells import tally_room, tally_rows, tally_width
from muster.printing.flow import Row, Table, TableField, height_of, paragraph, stack
from muster.printing.fonts import BOLD
from muster.printing.pen import ACCENT, BODY, FAINT, LEAST_SHRINK, SMALL, STRONG, Box, Ink, Pen
from muster.rules.book import Rules
from muster.rules.schema.equipment import BODY_PARTS
from muster.sheet.character import CharacterSheet
from muster.text import counted, dotted, target_text

WOUND_KEY = "/ bruise   × lethal"
_BLANK_BOXES = 16
_SMALLEST_BOX, _BETWEEN_BOXES = 8, 1.6
_SHOT_BOX, _MOST_SHOT_BOXES = 5.6, 120
_TARGET, _NOTE = Ink(9.4, BOLD, ACCENT), FAINT.sized(7)
_MONITOR = (
    TableField("Wound", 38, STRONG),
    TableField("Factor", 25, BODY, "centre"),
    TableField("", 141, BODY),
    TableField("Conscious", 37, STRONG, "right"),
)
_WEAPONS = (
    TableField("Weapon", 84, BODY),
    TableField("Damage", 36, SMALL._replace(weight=BOLD), "centre"),
    *(TableField(band, 43, SMALL, "centre") for band in ("Short", "Medium", "Long")),
)
_ARMOUR = (
    TableField("Part", 24, SMALL._replace(weight=BOLD)),
    TableField("Thresh.", 32, STRONG, "centre"),
    TableField("Worn", 72, SMALL, "centre"),
    TableField("Energy", 27, SMALL, "centre"),
    TableField("Ballistic", 33, SMALL, "centre"),
    TableField("Melee", 24, SMALL, "centre"),
    TableField("Capacity", 33, SMALL, "centre"),
)


def condition_monitor(pen: Pen, width: float, rules: Rules, sheet: CharacterSheet | None, height: float) -> list[Row]:
    """The rows of the condition monitor.

    Its labels, then a row for each degree of wound. Lethal wounds are marked first, and bruises after them.
    """
    table = Table(pen, width, _MONITOR, height)
    count = max(1, sheet.boxes_a_row) if sheet else _BLANK_BOXES
    wounds = sheet.wounds if sheet else Wounds()
    room = table.cell("").width
    across = ceil(count / ceil(count * (_SMALLEST_BOX + 1) / room))
    step, lines = min(height - 1.5, room / across), ceil(count / across)

    def row(factor: int, name: str, target: int) -> Row:
        def boxes(box: Box) -> None:
            left, top = table.cell("", box).x, box.y + (box.height - step * lines + _BETWEEN_BOXES) / 2
            for line, start in enumerate(range(0, count, across)):
                before = (factor - 1) * count + start
                marks = (wounds.boxes - before, wounds.lethal - before)
                pen.squares(left, top + line * step, step - _BETWEEN_BOXES, min(across, count - start), step, *marks)

        written = table.row(name, str(factor), "", f"{target}+", extra=boxes)
        return Row(max(height, step * lines + 2), written.draw)

    degrees = zip(rules.condition.rows, rules.condition.consciousness, strict=True)
    return [table.labels(), *(row(factor, *degree) for factor, degree in enumerate(degrees, 1))]


class WeaponRows:
    """The table of weapons. Each range is its hexes and then the target, with boxes for the shots below."""

    def __init__(self, pen: Pen, width: float, height: float) -> None:
        self._pen, self._width = pen, width
        self._table = Table(pen, width, _WEAPONS, height, gap=2)
        self.labels = self._table.labels()

    def row(self, weapon: ReadyWeapon) -> Row:
        pen, width = self._pen, self._width
        boxes = weapon.shot_boxes if weapon.shot_boxes <= _MOST_SHOT_BOXES else 0
        shots = counted(weapon.shot_boxes, "shot") if weapon.shot_boxes else weapon.shots
        note = dotted(shots, weapon.notes)
        damage = weapon.damage.replace("D6-", "D6−")
        rows = [self._table.row(weapon.name, damage, extra=lambda box: self._targets(box, weapon), ruled=False)]
        rows += tally_rows(pen, width, boxes, _SHOT_BOX)
        # The note goes beside the last row, if that leaves it room.
        used = width
        if boxes:
            used = tally_width((boxes - 1) % tally_room(width, _SHOT_BOX) + 1, _SHOT_BOX)
        elif not weapon.bands:
            used = self._table.cell("Medium").x + 2
        is_beside = pen.width(note, _NOTE) * LEAST_SHRINK < width - used
        if note and not is_beside:
            rows += paragraph(pen, note, width, _NOTE)

        def draw(box: Box) -> None:
            stack(box._replace(y=box.y - 0.5), rows)
            if is_beside:
                last = rows[-1].height
                pen.fit(note, Box(box.x + used, box.bottom - last - 0.5, width - used, last), _NOTE)
            pen.underline(box)

        return Row(height_of(rows) + (1 if len(rows) > 1 else 0), lambda box: pen.repeated(weapon, box, draw))

    def _targets(self, box: Box, weapon: ReadyWeapon) -> None:
        for name, hexes, target in weapon.bands or [RangeBand("Short", "", weapon.target)]:
            cell = self._table.cell(name, box)
            if target is None:
                self._pen.fit(hexes, cell, SMALL, "centre")
            else:
                self._pen.fit(hexes, cell._replace(width=cell.width - 18.5), SMALL, "right")
                self._pen.fit(target_text(target), cell._replace(x=cell.right - 16, width=16), _TARGET)


def armour_rows(pen: Pen, width: float, sheet: CharacterSheet | None, line: float) -> list[Row]:
    """The rows of the armour table.

    Its labels, then each part of the body with its threshold and what covers it, then what that costs.
    """
    table = Table(pen, width, _ARMOUR, line, gap=2)
    limits = {part.lower(): limit for part, limit in sheet.thresholds.items()} if sheet else {}
    rows = [table.labels()]
    protection = sheet.protection if sheet else Protection({})
    covers = protection.by_location
    for part in BODY_PARTS:
        cells = [part, str(limits.get(part.lower().removesuffix("s"), ""))]
        if name := covers.get(part):
            piece = protection.worn[name]
            cells += [name, piece.energy, piece.ballistic, piece.melee, str(piece.capacity)]
        rows.append(table.row(*cells))
    if sheet and protection.explanation:
        counts = "Skills and weapons count this" + (", and movement in brackets." if sheet.is_slowed else ".")
        rows += paragraph(pen, " ".join([*protection.explanation, counts]), width, _NOTE)
    return rows
