"""A machine's weapons, ammunition and equipment."""

from collections import Counter
from math import ceil

from muster.printing.cells import tally_room, tally_rows
from muster.printing.flow import Row, Section, Table, TableField, height_of, stack
from muster.printing.fonts import BOLD
from muster.printing.machines.charts import GAP, to_hit_text
from muster.printing.machines.figure import QUAD_LEGS
from muster.printing.pen import ACCENT, FAINT, Box, Ink, Pen
from muster.rules.machines.blows import SWORD_TARGET
from muster.rules.machines.model import Machine, Mech, Suit
from muster.rules.machines.reminders import reminders
from muster.rules.machines.weapons import GROUND_BANDS, MachineWeapon, Mount
from muster.sheet.character import CharacterSheet
from muster.text import multiplied, signed

TEXT, NAME, _TARGET = Ink(8), Ink(8.2, BOLD), Ink(8.4, BOLD, ACCENT)
_CHIP = 16
_AMMO_LABEL = 104
_LONGEST_TRACK, _MOST_BOXES = 60, 400
_SMALL_BOX = 5.6
_SHORT_NAMES = {
    **{"nose": "N", "left_wing": "LW", "right_wing": "RW", "aft": "A", "fuselage": ""},
    **{"each": "Each", "first": "No. 1", "body": ""},
}


def location_name(machine: Machine, location: str) -> str:
    if isinstance(machine, Mech):
        return QUAD_LEGS.get(location, location) if machine.motion == "Quad" else location
    return _SHORT_NAMES.get(location, location.title())


def batteries(machine: Machine) -> dict[Mount, int]:
    """How many of each weapon are in each location, the longest reach first."""

    def order(mount: Mount) -> tuple[bool, bool, int, str]:
        weapon = mount.weapon
        return weapon.kind in ("melee", "small-arm"), mount.rear or mount.location == "aft", -weapon.long, mount.name

    return Counter(sorted(machine.loadout.mounts, key=order))


def cluster_sizes(machine: Machine | None) -> list[int]:
    return [size for mount in machine.loadout.mounts for size in mount.weapon.cluster_sizes] if machine else []


def draw_target(pen: Pen, cell: Box, text: str, *, beside: str = "") -> None:
    """Draw a roll to hit at the right of a cell. It is on a tint, so that in grey it still stands apart.

    `beside` is the figure to its left, such as a range.
    """
    chip, baseline = Box(cell.right - _CHIP, cell.y + 1.2, _CHIP, cell.height - 2.4), cell.y + cell.height / 2 + 2.7
    if beside:
        pen.text(beside, chip.x - 2.5, baseline, TEXT, "right")
    pen.shade(chip)
    pen.text(text, chip.x + _CHIP / 2, baseline, _TARGET, "centre")


def weapons_section(
    pen: Pen, width: float, machine: Machine | None, pilot: CharacterSheet | None, height: float = 13
) -> Section:
    """The weapons of a machine on the ground. Without one, the table is blank."""
    gunnery = pilot.pilot.gunnery if pilot else None
    has_heat = machine is None or isinstance(machine, Mech)
    figures = {"Loc.": 17, "Heat": 18, "Dam.": 27, "Min.": 15} if has_heat else {"Loc.": 30, "Dam.": 30, "Min.": 17}
    fields = [TableField("", 8, TEXT), TableField("Weapon", 76, NAME)]
    fields += [TableField(label, share, TEXT, "centre") for label, share in figures.items()]
    table = Table(pen, width, [*fields, *(TableField(band, 43, TEXT, "centre") for band in GROUND_BANDS)], height, 2)

    def ranges(box: Box, weapon: MachineWeapon) -> None:
        nearest = 1
        for furthest, (band, modifier) in zip(weapon.ranges, GROUND_BANDS.items(), strict=True):
            cell = table.cell(band, box)
            if furthest >= nearest:
                hexes = f"{nearest}–{furthest}" if nearest < furthest else str(furthest)
                draw_target(pen, cell, to_hit_text(gunnery, modifier + weapon.to_hit), beside=hexes)
            nearest = furthest + 1

    def remark(box: Box, text: str) -> None:
        first = table.cell("Short", box)
        pen.fit(text, first._replace(width=box.right - first.x), TEXT, "centre")

    def row(machine: Machine, mount: Mount, count: int) -> Row:
        weapon = mount.weapon
        start = [str(count), mount.name, location_name(machine, mount.location)]
        if weapon.kind == "unknown":
            return table.row(*start)
        if weapon.kind == "melee" and isinstance(machine, Mech):
            heat, damage = "–", str(machine.melee_damage[weapon.name])
        else:
            heat, damage = str(weapon.heat), weapon.damage_text
        texts = [*start, *([heat] if has_heat else []), damage, str(weapon.minimum or "–")]
        if instead := _instead_of_ranges(weapon, pilot):
            return table.row(*texts, extra=lambda box: remark(box, instead))
        return table.row(*texts, extra=lambda box: ranges(box, weapon))

    rows = [row(machine, *each) for each in batteries(machine).items()] if machine else []
    aside = "Hexes; add to Gunnery" if gunnery is None else "Hexes; base to-hit"
    if machine and not rows and machine.battle_value:
        return Section("Weapons", [table.row("", "None")], gap=GAP)
    return Section("Weapons", rows, aside, table.labels(), None if rows else table.row(), grow_weight=5, gap=GAP)


def _instead_of_ranges(weapon: MachineWeapon, pilot: CharacterSheet | None) -> str:
    if weapon.kind != "melee":
        remarks = {"artillery": f"up to {weapon.long} mapsheets", "defence": "no attack", "same-hex": "in its own hex"}
        return remarks.get(weapon.kind, "")
    by_skill = f"Piloting {signed(weapon.to_hit)}"
    if pilot and pilot.pilot.piloting is not None:
        by_skill = f"{to_hit_text(pilot.pilot.piloting, weapon.to_hit)} ({by_skill})"
    return f"Field Manual {SWORD_TARGET}+; today {by_skill}" if weapon.name == "Sword" else f"to hit: {by_skill}"


def ammunition_section(
    pen: Pen, width: float, machine: Machine, *, size: float = 8, every_shot: bool = True
) -> list[Section]:
    """A box for each shot; or, where room is short, for each ten of a machine gun's."""
    shots: Counter[tuple[str, str]] = Counter()
    for each in machine.loadout.ammunition:
        shots[each.name, "" if isinstance(machine, Suit) else location_name(machine, each.location)] += each.shots
    rows = []
    for (name, location), count in shots.items():
        about = f"{location}, {count}" if location else str(count)
        if count <= _LONGEST_TRACK:
            rows.append(_track(pen, width, name, about, count, size))
        elif every_shot and count <= _MOST_BOXES:
            rows.append(_track(pen, width, name, about, count, _SMALL_BOX))
        else:
            rows.append(_track(pen, width, name, f"{about} in tens", min(_MOST_BOXES, ceil(count / 10)), size))
    aside = "Salvoes of the whole squad" if isinstance(machine, Suit) else ""
    return [Section("Ammunition", rows, aside, gap=GAP)] if rows else []


def blank_ammunition(pen: Pen, width: float, size: float) -> Section:
    return Section("Ammunition", [_track(pen, width, "", "", tally_room(width - _AMMO_LABEL, size), size)] * 4, gap=GAP)


def _track(pen: Pen, width: float, name: str, about: str, boxes: int, size: float) -> Row:
    lines = tally_rows(pen, width - _AMMO_LABEL, boxes, size)

    def draw(box: Box) -> None:
        label = Box(box.x, box.y + 1, _AMMO_LABEL - 4, size + 2.4)
        pen.fit(about, label, FAINT.sized(7), "right")
        pen.fit(name, label._replace(width=label.width - pen.width(about, FAINT.sized(7)) - 2), NAME.sized(7.8))
        stack(box._replace(x=box.x + _AMMO_LABEL, y=box.y + 0.8), lines)
        pen.underline(box)

    return Row(max(height_of(lines), size + 2) + 2.2, draw)


def equipment_notes(machine: Machine) -> list[str]:
    """What is carried besides weapons, and how the unusual weapons fire."""
    carried = []
    for name, locations in machine.loadout.equipment.items():
        places = [] if isinstance(machine, Suit) else [location_name(machine, at) for at in dict.fromkeys(locations)]
        where = ", ".join(filter(None, places))
        carried.append(f"{name} ({where})" if where else multiplied(name, len(locations)))
    if isinstance(machine, Mech) and machine.clan and machine.loadout.ammunition:
        carried.append("CASE (built in)")
    return [f"{', '.join(carried)}.", *reminders(machine)] if carried else reminders(machine)
