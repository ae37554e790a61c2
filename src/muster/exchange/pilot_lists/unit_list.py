"""Reads a MegaMek unit list: a <unit> of entities, or the <record> of a battle."""

import re
from collections.abc import Iterator, Mapping
from typing import get_args
from xml.etree.ElementTree import Element

from muster.character.engine.figures import FATAL_HITS
from muster.character.engine.set_figures import MOST_EDGE
from muster.character.model.build import External
from muster.errors import FieldError
from muster.exchange.pilot_lists.battle_record import EJECTED_CHASSIS, Kill, Unit, read_battle
from muster.exchange.pilot_lists.pilots import (
    MOST_PILOTS,
    Design,
    ListedPilot,
    PilotList,
    UnitPath,
    Unreadable,
    foreign_design,
    mention_few,
    one_line,
    quoted,
    short_text,
    whole_number,
)
from muster.rules.book import Rules
from muster.rules.machines.base import WORST_SKILL, Motion
from muster.rules.normalize import validate
from muster.rules.schema.base import Arm
from muster.text import joined, listed

ROOTS = ("unit", "record", "entity")
MARK = "muster"
_OWN_SIDE = ("unit", "survivors")
_SECTIONS = (*_OWN_SIDE, "allies", "salvage", "retreated", "devastated")
_MOTIONS: dict[str, Motion] = {motion.lower(): motion for motion in get_args(Motion)}
_ARMS: dict[str, Arm] = {
    **dict.fromkeys(("", "biped", "quad", "tripod"), "mech"),
    **dict.fromkeys(("tracked", "wheeled", "hover", "vtol"), "vehicle"),
    "aerodyne": "fighter",
}
_SQUAD = re.compile(r"\(Sqd\d\)")
_NO_NAMES = ("Unnamed", "Unnamed Person")
_SPLIT_GUNNERY = ("gunneryl", "gunnerym", "gunneryb")
READ_ATTRIBUTES = ("name", "nick", "gunnery", *_SPLIT_GUNNERY, "piloting", "hits", "clanperson", "externalid")
_OF_ONE_BATTLE = ("ejected", "size", "currentsize", "slot", "crewtype")


def _tag(element: Element) -> str:
    """An element's tag in lower case, since MegaMek reads tags in any case."""
    return element.tag.rpartition("}")[2].lower()


def _children(element: Element, *tags: str) -> list[Element]:
    return [child for child in element if _tag(child) in tags]


def _attributes(element: Element) -> dict[str, str]:
    return _in_lower_case(element.attrib)


def _in_lower_case(written: Mapping[str, str]) -> dict[str, str]:
    return {key.lower(): one_line(value) for key, value in written.items()}


def _members(element: Element, section: str) -> Iterator[tuple[str, Element]]:
    """Every entity, and every pilot who is listed without one, with the part of a battle's record that it is in."""
    if _tag(element) in ("entity", "pilot", "crew"):
        yield section, element
        return
    for child in _children(element, "entity", "pilot", "crew"):
        yield section, child
    if section == "record":
        for part in _children(element, *_SECTIONS):
            yield from _members(part, _tag(part))


def _crew_of(member: Element) -> list[dict[str, str]]:
    """The attributes of each one aboard. Those of a <crew> hold for all its members."""
    crew = []
    elements = _children(member, "pilot", "crew") if _tag(member) == "entity" else [member]
    for element in elements:
        crew += [element.attrib | each.attrib for each in _children(element, "crewmember")] or [element.attrib]
    return crew


def read_unit_list(root: Element, listing: PilotList, rules: Rules) -> None:
    """Add the pilots in a MegaMek unit list to `listing`."""
    on_foot, ejected, units = [], [], []
    members = list(_members(root, _tag(root)))
    for number, (section, member) in enumerate(members, 1):
        where, crew = f"unit {number}", _crew_of(member)
        entity = _attributes(member) if _tag(member) == "entity" else {}
        machine = f"{entity.get('chassis', '')} {entity.get('model', '')}".strip()
        first, *others = [_in_lower_case(each) for each in crew] or [{}]
        try:
            if not crew:
                raise Unreadable("it has no pilot")
            pilot = _pilot(listing, where, first, _design(entity, rules))
            pilot.external = _external(first, entity, crew[0])
            named = _unit_path(member)
        except Unreadable as reason:
            listing.skip(where, joined(first.get("name"), machine), reason)
            continue
        pilot.export_mark = root.get(MARK, "")
        pilot.names_a_force = named is not None
        pilot.unit = named or UnitPath(listing.title + ("" if section in (*_OWN_SIDE, *ROOTS) else f" ({section})"))
        pilot.commands = entity.get("commander", "").lower() == "true"
        pilot.lost_mech = section == "devastated" and pilot.design is not None
        pilot.is_salvage = section == "salvage" and pilot.design is not None
        pilot.dead_troopers = _destroyed_locations(member) if _SQUAD.search(machine) else frozenset()
        has_ejected = first.get("ejected", "").lower() == "true"
        units.append(
            Unit(pilot, section, entity.get("externalid", ""), machine, has_ejected, entity.get("pickupid", ""))
        )
        for other in others:
            listing.skip(where, other.get("name", ""), f"only the first of the crew of the {machine} is its pilot")
        if not pilot.design:
            on_foot.append(pilot)
            continue
        listing.add(pilot)
        if has_ejected:
            ejected.append(pilot)
    same = _add_those_on_foot(listing, on_foot, ejected)
    if _tag(root) == "record":
        read_battle(listing, [unit._replace(pilot=same.get(unit.pilot, unit.pilot)) for unit in units], _kills(root))
    _name_what_is_not_read(listing, [member for _, member in members])


def _destroyed_locations(entity: Element) -> frozenset[int]:
    locations = map(_attributes, _children(entity, "location"))
    indices = (each.get("index", "") for each in locations if each.get("isdestroyed", "").lower() == "true")
    return frozenset(int(index) for index in indices if re.fullmatch("[1-9]", index))


def _kills(root: Element) -> list[Kill]:
    written = (_attributes(kill) for kills in _children(root, "kills") for kill in _children(kills, "kill"))
    return [Kill(each.get("killed", ""), each.get("killer", "")) for each in written]


def _design(entity: dict[str, str], rules: Rules) -> Design | None:
    chassis, model, kind = (entity.get(key, "") for key in ("chassis", "model", "type"))
    if not entity or chassis in EJECTED_CHASSIS:
        return None
    if not chassis:
        raise Unreadable("it has no chassis")
    # Foot soldiers have the same types as battle armour, but no size of squad in their model.
    arm = "suit" if _SQUAD.search(model) else _ARMS.get(kind.lower())
    if known := rules.machines.listed_as(chassis, model, arm if kind else None):
        return Design(known.name)
    if arm is None:
        raise Unreadable(f"it is no 'Mech, vehicle, fighter or battlesuit, but of the type {quoted(kind)}")
    design = foreign_design(chassis, model)
    return design if arm == "mech" else design._replace(arm=arm, motion=_MOTIONS.get(kind.lower()))


def _pilot(listing: PilotList, where: str, given: dict[str, str], design: Design | None) -> ListedPilot:
    name, hits, gender = given.get("name", ""), given.get("hits") or "0", given.get("gender", "").lower()
    # Edge comes among the options for its use: "edge 2::edge_when_headhit". MegaMek does not write an Edge of 0.
    edge = re.search(r"(?:^|::)(?:edge )?(\d+)(?:::|$)", given.get("edge", ""))
    pilot = ListedPilot(
        where,
        name="" if name in _NO_NAMES else short_text("name", name),
        gunnery=_gunnery(listing, where, given),
        piloting=whole_number("Piloting", given.get("piloting", ""), WORST_SKILL),
        design=design,
        callsign=short_text("callsign", given.get("nick", "")),
        gender="" if gender == "randomize" else short_text("gender", gender.partition("_")[0]),
        edge=whole_number("Edge", edge[1], MOST_EDGE) if edge else 0,
        is_edge_implied=not edge,
        is_clan_born=given.get("clanperson", "").lower() == "true",
    )
    taken = FATAL_HITS if hits.lower() == "dead" else whole_number("hits", hits, FATAL_HITS)
    if taken == FATAL_HITS:
        pilot.status = "killed"
    else:
        pilot.hits = taken
    return pilot


def _gunnery(listing: PilotList, where: str, given: dict[str, str]) -> int:
    """With one of MegaMek's options, a pilot has a Gunnery each for energy, missile and ballistic weapons."""
    split = [whole_number("Gunnery", given[key], WORST_SKILL) for key in _SPLIT_GUNNERY if key in given]
    if split and not given.get("gunnery"):
        gunnery = sum(split) // len(split)
    else:
        gunnery = whole_number("Gunnery", given.get("gunnery", ""), WORST_SKILL)
    if set(split) - {gunnery}:
        listing.remark(
            where, f"Gunnery is {listed(map(str, split), 'and')} by kind of weapon, and is read as {gunnery}."
        )
    return gunnery


def _external(pilot: dict[str, str], entity: dict[str, str], written: dict[str, str]) -> External:
    """The list's ids, and whatever else it says of the pilot that Muster's own figures do not."""
    kept = {}
    for key, value in written.items():
        meaning = key.lower()
        if meaning == "edge":
            kept["edge"] = "::".join(re.findall(r"edge_when_\w+", value))
        elif meaning == "gender":
            kept[key] = value if value.lower().startswith("other") else ""
        elif meaning not in (*READ_ATTRIBUTES, *_OF_ONE_BATTLE):
            kept[key] = value
    tables = {
        "id": pilot.get("externalid", ""),
        "unit_id": entity.get("externalid", ""),
        "megamek": [{"name": key, "value": value} for key, value in kept.items() if value],
    }
    try:
        return validate(External, tables)
    except FieldError as error:
        raise Unreadable(f"its ids and attributes cannot be kept. {error.reason.rstrip('.')}") from None


def _unit_path(member: Element) -> UnitPath | None:
    r"""Read a unit's place in its force.

    From "Company|1||Lance|2||", where each name has an id and perhaps a camouflage; older lists part them by \.
    """
    text = next((_attributes(force).get("force", "") for force in _children(member, "force")), "")
    parts = re.split(r"\|\||(?<=\d)\\", text)
    names = [short_text("force's name", name) for part in parts if (name := part.partition("|")[0].strip())]
    if not names:
        return None
    force, *inner = names
    battalion, company, lance = ["", "", "", *inner][-3:]
    return UnitPath(force, battalion, company, lance)


def _add_those_on_foot(
    listing: PilotList, on_foot: list[ListedPilot], ejected: list[ListedPilot]
) -> dict[ListedPilot, ListedPilot]:
    """Add the pilots who have no machine. Returns those who were listed already, each with that first listing.

    One who ejected is the same person as the pilot of the empty machine, and may have been hurt since.
    """
    if len(on_foot) > MOST_PILOTS:
        raise listing.too_many()
    mounted = [*ejected, *(pilot for pilot in listing.pilots if pilot.name and pilot not in ejected)]
    listed_twice = {}
    for pilot in on_foot:
        if same := next((each for each in mounted if _is_listed_twice(each, pilot)), None):
            mounted = [each for each in mounted if each is not same]
            listed_twice[pilot] = same
            same.hits = max(same.hits, pilot.hits)
            same.status = pilot.status if same.status == "active" else same.status
            who = quoted(pilot.name) if pilot.name else "The one"
            listing.remark(pilot.where, f"{who} on foot is taken to be the pilot of {same.where}.")
        else:
            listing.add(pilot)
    return listed_twice


def _is_listed_twice(mounted: ListedPilot, on_foot: ListedPilot) -> bool:
    if mounted.external.id and on_foot.external.id:
        return mounted.external.id == on_foot.external.id
    return all(getattr(mounted, key) == getattr(on_foot, key) for key in ("name", "gunnery", "piloting"))


def _name_what_is_not_read(listing: PilotList, members: list[Element]) -> None:
    units = []
    for number, member in enumerate(members, 1):
        state = [part for child in member if _tag(child) not in ("pilot", "crew", "force") for part in child.iter()]
        listing.damage += [(number, _tag(part), sorted(_attributes(part).items())) for part in state]
        if _tag(member) == "entity" and (state or _attributes(member).get("quirks")):
            units.append(number)
    if units:
        noun = "unit" if len(units) == 1 else "units"
        listing.remark(f"{noun} {mention_few(units)}", "A machine's damage, ammunition and quirks are not read.")
