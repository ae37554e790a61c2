"""Equipment and personal combat in words, for the rules browser and the shop."""

from collections.abc import Iterator, Mapping

from muster.rules.book import Rules
from muster.rules.schema.base import Sourced
from muster.rules.schema.equipment import Armour, Combat, Goods, Kit, Weapon
from muster.text import counted, listed, signed


def range_bands(weapon: Weapon) -> dict[str, str]:
    """The hexes of each range that the weapon has. Upper limits become spans; any other text stays as it is."""
    bands = {"short": weapon.short, "medium": weapon.medium, "long": weapon.long}
    limits = {band: limit for band, limit in bands.items() if limit}
    if not all(limit.isdecimal() for limit in limits.values()):
        return limits
    spans, nearest = {}, 1
    for band, limit in limits.items():
        spans[band] = f"{nearest}–{limit}" if nearest < int(limit) else limit
        nearest = int(limit) + 1
    return spans


def describe_penalties(armour: Armour) -> str:
    changes = {"Physical": armour.physical, "Athletic": armour.athletic}
    penalties = [f"{signed(change)} to {name} targets" for name, change in changes.items() if change]
    if armour.pace != 1:
        penalties.append(f"{armour.movement} movement")
    return ", ".join(penalties)


def describe_goods(goods: Goods) -> list[str]:
    """Describe an item's figures, a sentence each."""
    if isinstance(goods, Weapon):
        figures = {
            "Skill": goods.skill,
            "Damage": goods.damage,
            "Range in hexes": " / ".join(range_bands(goods).values()),
            "Shots": goods.shots,
            "To hit": signed(goods.to_hit) if goods.to_hit else "",
            "Note": goods.note,
        }
    elif isinstance(goods, Armour):
        figures = {
            "Covers": listed(goods.covers, "and").lower(),
            "Absorbs": f"energy {goods.energy}, ballistic {goods.ballistic}, melee {goods.melee}".lower(),
            "Capacity": str(goods.capacity),
            "Penalties": describe_penalties(goods) or "none",
        }
    else:
        figures = {}
    figures["Legality"] = goods.legality and f"{goods.legality}, on a scale from A (anyone) to D"
    return [f"{label}: {figure}." for label, figure in figures.items() if figure]


def describe_kit(kit: Kit) -> str:
    contents = [*kit.weapons, *kit.items, *kit.stowed]
    if kit.one_of:
        contents.append(f"one of {listed(dict.fromkeys(kit.one_of))}")
    return ", ".join(contents)


def _describe_recipients(kit: Kit) -> str:
    if kit.to is None:
        return "It is picked in the shop."
    conditions = []
    for key, wanted in kit.to:
        if isinstance(wanted, bool):
            conditions.append(f"{key}: {'yes' if wanted else 'no'}")
        elif wanted:
            conditions.append(f"{key}: {listed(wanted)}")
    return f"Issued by {'; '.join(conditions)}." if conditions else "Issued to anyone who has nothing better."


def _goods_lines(goods: Goods) -> list[str]:
    price = "No known price: it is issued or given." if goods.cost is None else f"{counted(goods.cost, 'C-bill')}."
    lines = [" ".join(describe_goods(goods)), f"{goods.category}. {price}"]
    if isinstance(goods, Weapon) and goods.mark:
        lines.append("The mark is for its damage. The other figures have a single source, and the skill is a ruling.")
    return lines


def _modifier_lines(combat: Combat) -> Iterator[str]:
    yield ", ".join(f"{band} range {signed(change)}" for band, change in combat.ranges).capitalize() + "."
    for row in combat.modifiers:
        changes = {"ranged": row.ranged, "melee": row.melee}
        figures = ", ".join(f"{kind} {signed(change)}" for kind, change in changes.items() if change is not None)
        yield f"{row.when}: {figures} ({row.mark})." if row.mark else f"{row.when}: {figures}."
    yield from combat.notes


def equipment_articles(rules: Rules) -> Iterator[tuple[str, str, Sourced, list[str]]]:
    """Each as its kind, title, entry and lines."""
    tables: dict[str, Mapping[str, Goods]] = {"weapon": rules.weapons, "armour": rules.armour, "gear": rules.gear}
    for kind, table in tables.items():
        for name, goods in table.items():
            yield kind, name, goods, _goods_lines(goods)
    for name, kit in rules.kits.items():
        yield "kit", name, kit, [f"{describe_kit(kit)}.", _describe_recipients(kit)]
    yield "core rule", "Combat modifiers", rules.combat, list(_modifier_lines(rules.combat))
    locations = rules.combat.hit_locations
    rows = [f"{die}: {', '.join(row)}." for die, row in enumerate(locations.rows, 1)]
    yield "core rule", "Hit locations", locations, [locations.note, *rows]
