"""Reads a MegaMek unit list: a <unit> of entities, or the <record> of a battle."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from muster.character.engine.figures import FATAL_HITS
from muster.exchange.pilot_lists.pilots import (
    MOST_EDGE,
    Design,
    ListedPilot,
    PilotList,
    UnitPath,
    Unreadable,
    foreign_design,
    one_line,
    quoted,
    short_text,
    whole_number,
)
from muster.rules.book import Rules
from muster.rules.machines.model import WORST_SKILL
from muster.rules.schema.base import WEIGHT_CLASSES

ROOTS = ("unit", "record", "entity")
_OWN_SIDE = ("unit", "survivors")
_SECTIONS = (*_OWN_SIDE, "allies", "salvage", "retreated", "devastated")
_MECH_TYPES = ("", "biped", "quad", "tripod")
# An ejected pilot is listed again, as a unit with one of these for a chassis.
_ON_FOOT = ("MechWarrior", "MekWarrior", "Pilot")
_NO_NAME = "Unnamed"


def _tag(element: Element) -> str:
    """An element's tag in lower case, since MegaMek reads tags in any case."""
    return element.tag.rpartition("}")[2].lower()


def _children(element: Element, *tags: str) -> list[Element]:
    return [child for child in element if _tag(child) in tags]


def _attributes(element: Element) -> dict[str, str]:
    return {key.lower(): one_line(value) for key, value in element.attrib.items()}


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
        shared = _attributes(element)
        crew += [shared | _attributes(each) for each in _children(element, "crewmember")] or [shared]
    return crew


def read_unit_list(root: Element, origin: str, title: str, rules: Rules) -> PilotList:
    """Read the pilots in a MegaMek unit list. `title` names the force of those whom the list puts in none."""
    listing, on_foot, clan_born = PilotList(origin), [], []
    for number, (section, member) in enumerate(_members(root, _tag(root)), 1):
        where, crew = f"unit {number}", _crew_of(member)
        entity = _attributes(member) if _tag(member) == "entity" else {}
        machine = f"{entity.get('chassis', '')} {entity.get('model', '')}".strip()
        try:
            if not crew:
                raise Unreadable("it has no pilot")
            pilot = _pilot(where, crew[0], _design(entity, rules))
            pilot.unit = _unit_path(member, title if section in (*_OWN_SIDE, *ROOTS) else f"{title} ({section})")
        except Unreadable as reason:
            listing.skip(where, ", ".join(filter(None, [crew[0].get("name") if crew else "", machine])), reason)
            continue
        pilot.commands = entity.get("commander", "").lower() == "true"
        pilot.lost_mech = section == "devastated" and pilot.design is not None
        for other in crew[1:]:
            listing.skip(where, other.get("name", ""), f"only the first of the crew of the {machine} is its pilot")
        if crew[0].get("clanperson", "").lower() == "true":
            clan_born.append(pilot)
        if pilot.design:
            listing.add(pilot)
        else:
            on_foot.append(pilot)
    _add_those_on_foot(listing, on_foot)
    _give_a_clan(listing, clan_born, rules)
    return listing


def _design(entity: dict[str, str], rules: Rules) -> Design | None:
    chassis, model, kind = (entity.get(key, "") for key in ("chassis", "model", "type"))
    if not entity or chassis in _ON_FOOT:
        return None
    if not chassis:
        raise Unreadable("it has no chassis")
    if kind.lower() not in _MECH_TYPES:
        raise Unreadable(f"it is no 'Mech, but of the type {quoted(kind)}")
    known = rules.machines.listed_as(chassis, model)
    return Design(known.name) if known else foreign_design(chassis, model)


def _pilot(where: str, given: dict[str, str], design: Design | None) -> ListedPilot:
    name, hits = given.get("name", ""), given.get("hits") or "0"
    pilot = ListedPilot(
        where,
        name="" if name == _NO_NAME else short_text("name", name),
        gunnery=whole_number("Gunnery", given.get("gunnery", ""), WORST_SKILL),
        piloting=whole_number("Piloting", given.get("piloting", ""), WORST_SKILL),
        design=design,
        callsign=short_text("callsign", given.get("nick", "")),
        gender={"male": "male", "female": "female"}.get(given.get("gender", "").lower(), ""),
    )
    # Edge comes among the options for its use: "edge 2::edge_when_headhit".
    if edge := re.search(r"(?:^|::)(?:edge )?(\d+)(?:::|$)", given.get("edge", "")):
        pilot.edge = whole_number("Edge", edge[1], MOST_EDGE)
    taken = FATAL_HITS if hits.lower() == "dead" else whole_number("hits", hits, FATAL_HITS)
    if taken == FATAL_HITS:
        pilot.status = "killed"
    else:
        pilot.hits = taken
    return pilot


def _unit_path(member: Element, otherwise: str) -> UnitPath:
    r"""Read a unit's place in its force.

    From "Company|1||Lance|2||", where each name has an id and perhaps a camouflage; older lists part them by \.
    """
    text = next((_attributes(force).get("force", "") for force in _children(member, "force")), "")
    parts = re.split(r"\|\||(?<=\d)\\", text)
    names = [short_text("force's name", name) for part in parts if (name := part.partition("|")[0].strip())]
    force, *inner = names or [otherwise]
    battalion, company, lance = ["", "", "", *inner][-3:]
    return UnitPath(force, battalion, company, lance)


def _add_those_on_foot(listing: PilotList, on_foot: list[ListedPilot]) -> None:
    """Add the pilots who have no machine.

    One who ejected is the same person as the pilot of the empty 'Mech, and may have been hurt since.
    """
    mounted = {pilot.name: pilot for pilot in listing.pilots if pilot.name}
    for pilot in on_foot:
        if same := mounted.get(pilot.name):
            same.hits = max(same.hits, pilot.hits)
            same.status = pilot.status if same.status == "active" else same.status
            listing.remark(pilot.where, f"{quoted(pilot.name)} on foot is taken to be the pilot of {same.where}.")
        else:
            listing.add(pilot)


def _give_a_clan(listing: PilotList, pilots: list[ListedPilot], rules: Rules) -> None:
    """Choose a Clan for each pilot whom the list says is of one, since it does not say of which."""
    clans = [key for key in rules.factions.offered if rules.faction(key).clan] if pilots else []
    if not clans:
        return
    designs = Counter(pilot.design.name for pilot in pilots if pilot.design)

    def likeness(clan: str) -> int:
        return sum(designs[design] for weight in WEIGHT_CLASSES for design in rules.mech_odds(clan, weight, "A"))

    clan = max(clans, key=likeness)
    for pilot in pilots:
        pilot.faction = clan
    listing.remark("", f"It does not say which Clan. Going by their 'Mechs, they are of {rules.faction(clan).label}.")
