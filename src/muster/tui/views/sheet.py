"""The record sheet on screen: compact for a pane at the side, or in full."""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding
from textual.content import Content

from muster.character import figures
from muster.character.kit.loadout import armour_of, equipment_of, tallied, weapons_of
from muster.character.model.character import Character
from muster.rules.describe import describe_weapons
from muster.rules.schema import ATTRIBUTES, CHARACTERISTICS, DEFAULT_FACTION, Attribute
from muster.tui.views.ink import (
    FAINT,
    HEADING,
    MUTED,
    WARNING,
    Painter,
    Words,
    bulleted,
    gauge,
    hanging,
    ink,
    labelled,
    ruled,
    side_by_side,
    spread,
    stacked,
)
from muster.tui.views.mech import machine_lines, mech_figures
from muster.tui.views.pane import Pane

_LEAST_COLUMN = 35
_GAP = 3
_DOT = ink(" · ", MUTED)


def _section(title: str, lines: list[Words], width: int, note: str = "") -> list[Words]:
    return [ruled(title, width, note), *lines] if lines else []


def _joined(*parts: object) -> Content:
    return _DOT.join(ink(part) for part in parts if part)


def _name(character: Character) -> Content:
    callsign = character.build.callsign
    return Content.assemble(
        (figures.full_name(character), "bold"),
        (f" “{callsign}”" if callsign else "", HEADING),
        ("" if character.status == "active" else f"  {character.status.upper()}", WARNING),
    )


def _calling(character: Character) -> tuple[Content, str]:
    """What they are, and where they learnt it."""
    build, mos = character.build, character.mos
    role = character.rules.roles.get(build.role) if build.role else None
    side = "" if build.faction == DEFAULT_FACTION else character.faction.name
    race = build.race if character.is_clan else ""
    schooling = figures.schooling(character) if build.training.package else ""
    return _joined(side, race, role and role.name, mos and mos.name), schooling


def _attribute(character: Character, name: Attribute) -> Content:
    value = character.attributes[name]
    return Content.assemble((f"{name.upper()} ", MUTED), (f"{value} ", "bold"), gauge(value, character.highest[name]))


def _attributes(character: Character, width: int, *, saves: bool) -> list[Words]:
    targets = [labelled(name.title(), f"{character.characteristic(name):>2}+") for name in CHARACTERISTICS]
    targets.append(labelled("Edge", f"{character.edge:>2} "))
    longest = max(_attribute(character, name).cell_length for name in ATTRIBUTES)
    lines: list[Words] = []
    for name, target in zip(ATTRIBUTES, targets, strict=True):
        line = _attribute(character, name).truncate(longest, pad=True)
        if saves and width >= longest + 22:
            line += labelled(" save", f"{character.saves[name]:>2}+")
        lines.append(spread(line, target, width))
    return _section("Attributes", lines, width)


def _skills(character: Character, width: int, *, with_points: bool) -> list[Words]:
    lines: list[Words] = []
    skills = figures.skills_on_record(character) if with_points else sorted(character.levels)
    for skill in sorted(skills, key=lambda skill: -character.level(skill)):
        level, earned = character.level(skill), character.skill_points.get(skill)
        points = f"{earned} SP  " if earned and with_points else ""
        right = Content.assemble((points, MUTED), f"{level} ", (f"{character.target(skill):>3}+", "bold"))
        lines.append(spread(skill, right, width))
    return _section("Skills", lines, width, "level, roll")


def _advantages(character: Character, width: int) -> list[Words]:
    held = ", ".join(map(str, character.advantages))
    return _section("Advantages", [held] if held else [], width)


def _weapons(character: Character, width: int) -> list[Words]:
    lines: list[Words] = []
    for weapon in weapons_of(character):
        targets = [band.target for band in weapon.bands] or [weapon.target]
        rolls = "/".join(str(target) for target in targets if target is not None)
        right = Content.assemble((f"{weapon.damage} ", MUTED), (f"{rolls}+" if rolls else "", "bold"))
        lines.append(spread(weapon.name, right, width))
    return _section("Weapons", lines, width, "damage, roll by range")


def _equipment(character: Character, width: int) -> list[Words]:
    lines: list[Words] = [*filter(None, [", ".join(tallied(equipment_of(character)))])]
    lines += [ink(line, MUTED) for line in armour_of(character).explanation]
    purses = {"C-bills": character.cbills, "For equipment": character.equipment_cbills}
    lines += [labelled(name, f"{amount:,}") for name, amount in purses.items() if amount]
    return _section("Equipment", lines, width)


def _condition(character: Character, width: int) -> list[Words]:
    rule, boxes, wounds = character.rules.condition, figures.condition_boxes(character), character.wounds
    marks = ("■" * wounds.lethal + "▨" * wounds.bruise).ljust(boxes * len(rule.rows), "□")
    lines: list[Words] = []
    for row, (name, target) in enumerate(zip(rule.rows, rule.consciousness, strict=True)):
        track = ink(marks[row * boxes : (row + 1) * boxes], FAINT).highlight_regex("[■▨]+", style=HEADING)
        lines.append(spread(ink(f"{name:<9}", MUTED) + track, f"{target}+", width))
    lines.append(Content(" ").join(labelled(name, hexes) for name, hexes in figures.movement(character).items()))
    lines += [ink(injury, WARNING) for injury in character.injuries]
    return _section("Condition", lines, width, "to stay conscious")


def _career(character: Character, width: int) -> list[Words]:
    counts = {
        "Adventure Points": character.adventure_points,
        "Months served": character.months,
        "Kills": character.kills,
    }
    return _section("Career", [spread(ink(name, MUTED), str(n), width) for name, n in counts.items() if n], width)


def _pilot_note(character: Character) -> str:
    pilot = figures.pilot_skills(character)
    labelled_targets = zip(figures.pilot_labels(character), (pilot.gunnery, pilot.piloting), strict=True)
    return ", ".join(f"{label} {target}+" for label, target in labelled_targets if target is not None)


def _life(character: Character, width: int) -> list[Words]:
    build = character.build
    lines: list[Words] = [*filter(None, [build.story, build.hook and ink(build.hook, "italic"), build.notes])]
    return _section("The life so far", lines, width)


def _awaited(title: str, width: int) -> list[Words]:
    return [ink(f"{title.upper()} ", MUTED) + ink("┄" * (width - len(title) - 1), FAINT), ""]


def compact_sheet(character: Character, width: int, *, is_growing: bool = False) -> list[Words]:
    """A sheet that `is_growing` keeps a place for what is still to come."""
    mech = character.rules.mechs.get(character.mech or "")
    machine: list[Words] = [ink(character.mech, "bold")] if character.mech else []
    if mech:
        machine += [*mech_figures(mech)[:1], ink(describe_weapons(mech), MUTED)]
    carried = ", ".join(tallied([*(weapon.name for weapon in weapons_of(character)), *equipment_of(character)]))
    sections = {
        "Skills": _skills(character, width, with_points=False),
        "Advantages": _advantages(character, width),
        "Machine": _section("Machine", machine, width),
        "Kit": _section("Kit", [carried] if carried else [], width),
    }
    if is_growing:
        sections = {title: lines or _awaited(title, width) for title, lines in sections.items()}
    return stacked(
        [
            filter(None, [_name(character), *_calling(character), figures.unit_name(character)]),
            _attributes(character, width, saves=False),
            *sections.values(),
        ]
    )


def _header(character: Character, width: int) -> Iterator[Words]:
    build = character.build
    age = None if character.age is None else f"age {character.age}"
    yield _name(character)
    yield from filter(None, [_joined(*_calling(character), figures.unit_name(character))])
    if person := _joined(age, build.homeworld and f"of {build.homeworld}", build.height, build.weight, *build.tags):
        yield person.stylize(MUTED)
    if character.wounds.boxes:
        yield ink(f"Wounded: {character.wounds.lethal} lethal, {character.wounds.bruise} bruise", WARNING)
    for mark in figures.marks(character):
        yield from hanging(ink("! ", WARNING), ink(mark, WARNING), width)


def full_sheet(character: Character, width: int) -> list[Words]:
    count = max(1, min(3, (width + _GAP) // (_LEAST_COLUMN + _GAP)))
    column = (width + _GAP) // count - _GAP
    body = [_attributes(character, column, saves=True), _condition(character, column)]
    mind = [_skills(character, column, with_points=True), _advantages(character, column), _career(character, column)]
    kit = [_weapons(character, column), _equipment(character, column)]
    columns = {1: [body + mind + kit], 2: [body + kit, mind], 3: [body, mind, kit]}[count]
    machine = machine_lines(character.mech, character.rules, width) if character.mech else []
    in_force = [*figures.standing_modifiers(character), *figures.regiment_rules(character)]
    return stacked(
        [
            _header(character, width),
            _life(character, width),
            side_by_side([stacked(blocks) for blocks in columns], [column] * count, _GAP),
            _section(character.mech or "", machine, width, _pilot_note(character)),
            _section("To remember", [*bulleted(in_force, width)], width),
        ]
    )


def formulas(character: Character, width: int) -> list[Words]:
    explained = [*figures.explain_all(character), *(weapon.explanation for weapon in weapons_of(character))]
    return [ruled("Where every figure comes from", width), *bulleted(filter(None, explained), width)]


class SheetView(Pane):
    """The full one takes the focus, to be scrolled."""

    BINDINGS = [Binding("f", "toggle_formulas", "Formulas", tooltip="Where every figure comes from, or the sheet")]

    def __init__(
        self, *, full: bool = False, is_growing: bool = False, id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.can_focus = full
        self._layout_of_sheet = full_sheet if full else partial(compact_sheet, is_growing=is_growing)
        self._character: Character | None = None
        self._preface: Painter | None = None
        self.shows_formulas = False

    def show(self, character: Character | None, preface: Painter | None = None) -> None:
        """A `preface` stands above the sheet."""
        self._character, self._preface = character, preface
        self.paint(self._lines)

    def _lines(self, width: int) -> list[Words]:
        if self._character is None:
            return []
        if self.shows_formulas:
            return formulas(self._character, width)
        preface = self._preface(width) if self._preface else ()
        return stacked([preface, self._layout_of_sheet(self._character, width)])

    def action_toggle_formulas(self) -> None:
        self.shows_formulas = not self.shows_formulas
        self.paint(self._lines)
        self.scroll_home(animate=False)
