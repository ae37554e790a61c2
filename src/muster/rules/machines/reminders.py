"""What a record sheet reminds its pilot of: how the unusual weapons fire, and what the other equipment does."""

from collections.abc import Iterable, Mapping

from muster.rules.machines.hulls import Fighter
from muster.rules.machines.model import Machine, Suit
from muster.rules.machines.tables import battle_tables
from muster.search import mentions
from muster.text import listed, signed


def notes_on(names: Iterable[str], notes: Mapping[str, str]) -> list[str]:
    names = list(names)
    return list(dict.fromkeys(note for key, note in notes.items() if any(mentions(name, key) for name in names)))


def reminders(machine: Machine) -> list[str]:
    loadout, tables = machine.loadout, battle_tables()
    names = [*loadout.weapons, *loadout.equipment]
    if isinstance(machine, Suit):
        return [*_of_a_squad(machine), *notes_on([*names, *machine.traits], tables.suit_notes)]
    notes = notes_on(names, tables.fighter_notes if isinstance(machine, Fighter) else tables.notes)
    if isinstance(machine, Fighter):
        cannon = dict.fromkeys(each.weapon for each in loadout.mounts if each.weapon.kind in ("ultra", "rotary", "lbx"))
        notes += [f"On a strike the {each.name} does {each.damage_text}, with a cluster roll." for each in cannon]
    helped = [mount.weapon for mount in loadout.mounts if mount.weapon.computer]
    if helped and "Targeting Computer" in loadout.equipment:
        weapons = (f"{each.name} (not cluster)" if each.kind == "lbx" else each.name for each in dict.fromkeys(helped))
        notes.insert(0, f"The targeting computer gives a further −1 to hit with the {listed(weapons, 'and')}.")
    return notes


def _of_a_squad(suit: Suit) -> list[str]:
    lines = []
    if suit.stealth:
        bands = zip(suit.stealth, ("short", "medium", "long"), strict=False)
        changes = listed((f"{signed(change)} at {band}" for change, band in bands if change), "and")
        lines.append(f"Stealth: attacks on it are a further {changes} range.")
    if suit.armour is not None and not suit.is_anti_mech:
        lines.append("It makes no leg or swarm attacks" + ("." if "rides" in suit.traits else ", and rides no 'Mech."))
    return lines
