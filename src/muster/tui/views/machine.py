"""A machine: its figures, its weapons with their ranges, and a 'Mech's outline with its armour."""

import re
from collections import Counter
from collections.abc import Mapping
from math import ceil

from textual.content import Content

from muster.rules.machines.blueprints import LOCATIONS, TORSOS, Blueprint
from muster.rules.machines.hulls import Fighter, Hull
from muster.rules.machines.model import Craft, Machine, Mech, UnknownMachine
from muster.rules.machines.names import HOW_TO_ADD
from muster.rules.machines.weapons import Loadout, MachineWeapon
from muster.text import amount_text, capitalised, multiplied
from muster.tui.kit.text import ACCENT, CHOSEN, MUTED, TextLine, hanging, labelled, side_by_side, stacked, styled

# Seen from behind, as on a record sheet, so that its left is on the left.
_BIPED = """\
           ▄▄▄▄
▄▄▄▄ ▄▄▄▄▄ █HD█ ▄▄▄▄▄ ▄▄▄▄
████▄████ ▄▄▄▄▄▄ ████▄████
█LA█ █LT█ ██CT██ █RT█ █RA█
████ ▀███ ██████ ███▀ ████
▀██▀    ▄▄ ▀██▀ ▄▄    ▀██▀
       ████▀  ▀████
       █LL█    █RL█
       ████    ████
     ▀▀▀▀▀▀    ▀▀▀▀▀▀"""
_QUAD = """\
           ▄▄▄▄
     ▄▄▄▄▄ █HD█ ▄▄▄▄▄
  ▄▄ ████ ▄▄▄▄▄▄ ████ ▄▄
▄███▀█LT█ ██CT██ █RT█▀███▄
████ ▀███ ██████ ███▀ ████
█LA█   ▄▄▄ ▀▀▀▀ ▄▄▄   █RA█
████  █LL█      █RL█  ████
 ██   ████      ████   ██
▄██▄  ▀▀▀▀      ▀▀▀▀  ▄██▄"""
OUTLINE_WIDTH = 26
_FIGURES_WIDTH = 22
_SHORTEST_BAR = 6
_LEAST_WEAPONS_WIDTH = 40
_LONGEST_RANGE = 24


def outline(blueprint: Blueprint) -> list[Content]:
    armour: dict[str, int] = {location: blueprint.armour[location] for location in LOCATIONS}

    def plated(line: str) -> Content:
        parts = re.split("([A-Z]{2})", line)
        return Content.assemble(*((f"{armour[p]:>2}", CHOSEN) if p in armour else (p, "$primary") for p in parts))

    rear = {location: blueprint.rear_armour[location] for location in TORSOS}
    behind = styled(f"rear  {rear['LT']:>2}    {rear['CT']:>2}    {rear['RT']:>2}", MUTED)
    return [*map(plated, (_QUAD if blueprint.quad else _BIPED).splitlines()), behind]


def silhouette() -> list[Content]:
    return [styled(line, "$primary") for line in re.sub("[A-Z]", "█", _BIPED).splitlines()]


def _reach(weapon: MachineWeapon, width: int) -> Content:
    """A bar as long as the range: solid while it is short, and fainter beyond."""
    short, medium, long = (
        ceil(min(hexes, _LONGEST_RANGE) * width / _LONGEST_RANGE)
        for hexes in (weapon.short, weapon.medium, weapon.long)
    )
    return Content.assemble(("■" * short, ACCENT), "▪" * (medium - short), ("·" * (long - medium), MUTED))


def weapon_lines(loadout: Loadout, width: int) -> list[TextLine]:
    counts = Counter((mount.name, mount.weapon) for mount in loadout.mounts if mount.weapon.kind != "melee")
    weapons = {multiplied(name, count): weapon for (name, weapon), count in counts.items()}
    names = min(max(map(len, ["Weapon", *weapons])), width - _FIGURES_WIDTH)
    bar = min(_LONGEST_RANGE, width - names - _FIGURES_WIDTH)
    if bar < _SHORTEST_BAR:
        bar = 0
    lines: list[TextLine] = [styled(f"{'Weapon':<{names}} Damage Heat    Range", MUTED)]
    for name, weapon in weapons.items():
        label = styled(name).truncate(names, ellipsis=True, pad=True)
        ranges = f"{weapon.short}/{weapon.medium}/{weapon.long}" if weapon.long else "–"
        figures = f"{weapon.damage_text:>8}{weapon.heat:>4} {ranges:>8} "
        lines.append(Content.assemble(label, figures, _reach(weapon, bar)))
    return lines


def mech_figures(mech: Mech) -> list[Content]:
    walk, run, jump = mech.move
    moves = [labelled("Walk", walk), labelled("Run", run), labelled("Jump", jump or "–")]
    sinks = f"{mech.heat_sinks} double" if mech.double_heat_sinks else mech.heat_sinks
    return [
        Content("  ").join([styled(f"{mech.tons} tons", "bold"), *moves]),
        Content("  ").join([labelled("Armour", mech.armour), labelled("Heat sinks", sinks)]),
    ]


def _labelled_lines(figures: Mapping[str, object], width: int) -> list[TextLine]:
    return [
        line for name, figure in figures.items() for line in hanging(styled(f"{name:<16}", MUTED), str(figure), width)
    ]


def _other_lines(machine: Hull | Craft, width: int) -> list[TextLine]:
    """Describe a machine that has no outline."""
    head = [styled(capitalised(machine.summary), "bold")] if machine.summary else []
    if machine.battle_value:
        head.append(
            Content("  ").join([labelled("BV", amount_text(machine.battle_value)), labelled("Year", machine.year)])
        )
    faces = machine.armour.items() if isinstance(machine, Hull) else ()
    armour = ", ".join(f"{face.replace('_', ' ')} {points}" for face, points in faces)
    # A fighter's ranges are not those of the same weapons on the ground.
    has_table = machine.armament and width >= _LEAST_WEAPONS_WIDTH and not isinstance(machine, Fighter)
    weapons = weapon_lines(machine.loadout, width) if has_table else [machine.armament] * bool(machine.armament)
    carried = [styled(text, MUTED) for text in (armour and f"Armour: {armour}", machine.fittings) if text]
    about = [machine.about] if machine.about else []
    return stacked([[*head, *weapons], carried, about, _labelled_lines(machine.figures, width), machine.notes])


def machine_lines(machine: Machine, width: int) -> list[TextLine]:
    """Describe any machine, in as much detail as is known of it."""
    if isinstance(machine, UnknownMachine):
        return [styled(f"Muster has no figures for this machine. {HOW_TO_ADD}", MUTED)]
    if not isinstance(machine, Mech):
        return _other_lines(machine, width)
    notes = [styled(note, MUTED) for note in (machine.fittings, *machine.notes) if note]
    blueprint = machine.blueprint
    if blueprint is None:
        return stacked([mech_figures(machine), [machine.armament], notes])
    beside = width - OUTLINE_WIDTH - 3
    if beside >= _LEAST_WEAPONS_WIDTH:
        text = stacked([mech_figures(machine), weapon_lines(machine.loadout, beside), notes])
        return [*side_by_side([outline(blueprint), text], [OUTLINE_WIDTH, beside])]
    centred = [line.pad_left(max(0, width - OUTLINE_WIDTH) // 2) for line in outline(blueprint)]
    weapons = weapon_lines(machine.loadout, width) if width >= _LEAST_WEAPONS_WIDTH else [machine.armament]
    return stacked([mech_figures(machine), centred, weapons, notes])
