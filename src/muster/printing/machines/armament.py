"""A 'Mech's weapons and ammunition."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from muster.printing.cells import tally_room, tally_rows
from muster.printing.flow import Row, Table, TableField, height_of, stack
from muster.printing.fonts import BOLD
from muster.printing.machines.figure import QUAD_LEGS
from muster.printing.pen import ACCENT, FAINT, Box, Ink, Pen
from muster.rules.machines.blueprints import MELEE_WEAPONS, REARWARD, Blueprint, MechWeapon, mech_tables, mech_weapons
from muster.rules.machines.model import Mech
from muster.text import signed

_TEXT, _NAME, _TARGET = Ink(8), Ink(8.2, BOLD), Ink(8.6, BOLD, ACCENT)
_BANDS = {"Short": 0, "Medium": 2, "Long": 4}
_AMMO_LABEL = 96
_LONGEST_TRACK = 60
_SMALL_BOX = 5.6


class Armament(NamedTuple):
    """Weapons of one type in one location. What the weapon tables lack has no `weapon`."""

    number: int
    name: str
    location: str
    weapon: MechWeapon | None


def _called(location: str, blueprint: Blueprint) -> str:
    return QUAD_LEGS.get(location, location) if blueprint.quad else location


def armaments(mech: Mech, blueprint: Blueprint | None) -> list[Armament]:
    if blueprint is None:
        known = mech_weapons(mech.clan)
        return [
            Armament(count, name, "", known.get(name.removesuffix(REARWARD))) for name, count in mech.weapons.items()
        ]
    mounts = Counter(sorted(blueprint.mounts, key=lambda mount: (mount.rear, -mount.weapon.long, mount.name)))
    found = [Armament(n, mount.name, _called(mount.location, blueprint), mount.weapon) for mount, n in mounts.items()]
    return found + [Armament(1, name, at, None) for name in MELEE_WEAPONS for at in blueprint.locations_of(name)]


class WeaponTable:
    def __init__(self, pen: Pen, width: float, height: float, gunnery: int | None) -> None:
        self._pen, self._gunnery = pen, gunnery
        figures = {"Loc.": 17, "Heat": 18, "Dam.": 25, "Min.": 16}
        fields = [TableField("", 7, _TEXT), TableField("Weapon", 76, _NAME)]
        fields += [TableField(label, share, _TEXT, "centre") for label, share in figures.items()]
        self.table = Table(
            pen, width, [*fields, *(TableField(band, 41, _TEXT, "centre") for band in _BANDS)], height, gap=2
        )

    def row(self, armament: Armament, mech: Mech) -> Row:
        weapon, start = armament.weapon, (str(armament.number), armament.name, armament.location)
        if armament.name in MELEE_WEAPONS:
            return self.table.row(*start, "–", str(mech.melee_damage[armament.name]), "–", "melee")
        if weapon is None:
            return self.table.row(*start)
        figures = (str(weapon.heat), weapon.damage_text, str(weapon.minimum or "–"))
        if weapon.kind in ("artillery", "defence"):
            return self.table.row(*start, *figures, "see below")
        return self.table.row(*start, *figures, extra=lambda box: self._ranges(box, weapon))

    def _ranges(self, box: Box, weapon: MechWeapon) -> None:
        nearest, baseline = 1, box.y + box.height / 2 + 2.7
        for furthest, (band, modifier) in zip(weapon.ranges, _BANDS.items(), strict=True):
            cell = self.table.cell(band, box)
            hexes = f"{nearest}–{furthest}" if nearest < furthest else str(furthest)
            change = modifier + weapon.to_hit
            target = signed(change) if self._gunnery is None else f"{self._gunnery + change}+"
            self._pen.line(cell.x - 1, box.y + 2, cell.x - 1, box.bottom - 2)
            self._pen.text(hexes, cell.right - 18, baseline, _TEXT, "right")
            self._pen.text(target, cell.right - 15.5, baseline, _TARGET)
            nearest = furthest + 1


def ammunition_rows(pen: Pen, width: float, blueprint: Blueprint, *, size: float, every_shot: bool) -> list[Row]:
    """A box for each shot; or, where room is short, for each ten of a machine gun's."""
    shots: Counter[tuple[str, str]] = Counter()
    for each in blueprint.ammunition:
        shots[each.name, _called(each.location, blueprint)] += each.shots
    rows = []
    for (name, location), count in shots.items():
        if count <= _LONGEST_TRACK:
            rows.append(_track(pen, width, name, f"{location}, {count}", count, size))
        elif every_shot:
            rows.append(_track(pen, width, name, f"{location}, {count}", count, _SMALL_BOX))
        else:
            rows.append(_track(pen, width, name, f"{location}, {count} in tens", ceil(count / 10), size))
    return rows


def blank_ammunition(pen: Pen, width: float, size: float) -> Row:
    return _track(pen, width, "", "", tally_room(width - _AMMO_LABEL, size), size)


def _track(pen: Pen, width: float, name: str, about: str, boxes: int, size: float) -> Row:
    lines = tally_rows(pen, width - _AMMO_LABEL, boxes, size)

    def draw(box: Box) -> None:
        label = Box(box.x, box.y + 1, _AMMO_LABEL - 4, size + 2.4)
        pen.fit(about, label, FAINT.sized(7), "right")
        pen.fit(name, label._replace(width=label.width - pen.width(about, FAINT.sized(7)) - 2), _NAME.sized(7.8))
        stack(box._replace(x=box.x + _AMMO_LABEL, y=box.y + 0.8), lines)
        pen.underline(box)

    return Row(height_of(lines) + 2.2, draw)


def equipment_notes(mech: Mech, blueprint: Blueprint | None) -> list[str]:
    """What is carried besides weapons, and how the unusual weapons fire."""
    carried = [
        f"{name} ({', '.join(dict.fromkeys(_called(at, blueprint) for at in blueprint.locations_of(name)))})"
        if blueprint
        else name
        for name in mech.equipment
    ]
    if blueprint and blueprint.clan and blueprint.ammunition:
        carried.append("CASE (built in)")
    names = [*mech.weapons, *mech.equipment]
    notes = [note for start, note in mech_tables().notes.items() if any(name.startswith(start) for name in names)]
    return [f"{', '.join(carried)}.", *notes] if carried else notes
