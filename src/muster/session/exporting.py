"""Characters or a force, in any of the formats that Muster writes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from muster.character.model.character import Character
from muster.errors import InputError
from muster.exchange import megamek, spreadsheet, stat_block
from muster.exchange.own_files import as_json, as_toml, character_tables, force_tables, roster_tables
from muster.files import LARGEST_FILE, LARGEST_TOML, MEGABYTE
from muster.forces.npc import id_from
from muster.forces.order import OrderOfBattle
from muster.forces.party import refuse_both_sides
from muster.forces.scenario import Scenario
from muster.roster.finding import Selection
from muster.roster.listing import external_ids, force_entries, scenario_entries
from muster.roster.portraits import read_portrait
from muster.roster.records import REPLACED, Contents
from muster.session.lists_seen import Shown, lists_seen, remember
from muster.session.output import Output, OutputFile
from muster.session.session import Session
from muster.session.subjects import Subject, broken_rules, characters_of, forces_with, load_force, refreshed, selected
from muster.sheet.character import CharacterSheet, character_sheet
from muster.sheet.force import ForceSheet, force_sheet, squads_in

FORMATS = {"toml": ".toml", "json": ".json", "csv": ".csv", "xlsx": ".xlsx", "mul": ".mul", "text": ".md"}


def export(session: Session, seen: Sequence[Character] | OrderOfBattle, form: str) -> Output:
    """Export a subject as it is stored now, since a screen's copy may be old."""
    subject = refreshed(session, seen)
    return _export(session, session.roster.read(), subject, form, as_list=len(characters_of(subject)) > 1)


def export_sides(session: Session, scenario: Scenario) -> Output:
    """A MegaMek unit list for each side, since each player loads their own."""
    if not scenario.sides:
        raise InputError(f"{scenario.name} has no forces to export.", "Only a battle goes to MegaMek.")
    refuse_both_sides(scenario.attacker, scenario.defender)
    contents = session.roster.read()
    lists = [_export(session, contents, order, "mul", as_list=True) for order in scenario.sides.values()]
    warnings = [warning for each in lists for warning in each.warnings]
    return Output([file for each in lists for file in each.files], FORMATS["mul"], warnings)


def export_everything(session: Session, form: str) -> Output:
    return export_selection(session, session.roster.read(), Selection(), form)


def export_selection(session: Session, contents: Contents, selection: Selection, form: str) -> Output:
    subject = selected(session, contents, selection)
    is_everything = selection == Selection()
    return _export(session, contents, subject, form, as_list=len(selection.who) != 1, is_everything=is_everything)


def _export(
    session: Session, contents: Contents, subject: Subject, form: str, *, as_list: bool, is_everything: bool = False
) -> Output:
    """Make the files. Without `as_list`, one character in JSON is a character file rather than a list of them."""
    characters = characters_of(subject)
    title = characters[0].build.name if len(characters) == 1 else "roster"
    if isinstance(subject, OrderOfBattle):
        title = subject.force.name
    warnings = broken_rules(subject)
    if form not in ("toml", "json"):
        keys = [character.build.id for character in characters]
        orders = [subject] if isinstance(subject, OrderOfBattle) else forces_with(session, contents, keys)
        content, remarks = _for_other_programs(session, contents, characters, list(map(force_sheet, orders)), form)
        return Output([OutputFile(title, content)], FORMATS[form], [*warnings, *remarks])

    write = as_toml if form == "toml" else as_json
    if isinstance(subject, OrderOfBattle):
        files = [OutputFile(title, write(force_tables(subject)))]
    elif form == "json" and is_everything:
        files = [OutputFile(title, as_json(_whole_roster(session, contents, characters)))]
    elif form == "json" and as_list:
        files = [OutputFile(title, as_json([character_tables(each) for each in characters]))]
    else:
        files = [OutputFile(each.build.name, write(character_tables(each))) for each in characters]
        if is_everything and force_entries(contents):
            warnings.append("Forces and scenarios are left out. Export each force by itself, or everything as JSON.")
    limit = LARGEST_TOML if form == "toml" else LARGEST_FILE
    if any(len(file.content) > limit for file in files):
        warnings.append(f"This is over the {limit // MEGABYTE} MB that can be imported again. Export it in parts.")
    portraits, missing = _portraits(session, characters)
    return Output(files, FORMATS[form], [*warnings, *missing], portraits)


def _for_other_programs(
    session: Session, contents: Contents, characters: Sequence[Character], forces: Sequence[ForceSheet], form: str
) -> tuple[bytes, list[str]]:
    """The forces say who is in which lance."""
    sheets = list(map(character_sheet, characters))
    if form == "text":
        return stat_block.as_text(sheets, forces).encode(), []
    if form == "mul":
        # It differs once anyone's log has grown, so that two battles with the same hits are two lists.
        mark = id_from([(each.build.id, len(each.build.log), each.wounds) for each in characters])
        content, remarks = megamek.as_mul(_with_unshared_ids(contents, sheets), forces, mark)
        mates = {leader.id: tuple(each.id for each in others) for leader, *others in squads_in(forces).values()}
        shown = {each.id: Shown(mark=mark, hits=each.hits, squadmates=mates.get(each.id, ())) for each in sheets}
    else:
        content, remarks = (spreadsheet.as_csv if form == "csv" else spreadsheet.as_xlsx)(sheets, forces), []
        shown = {each.id: Shown(**each.wounds._asdict(), status=each.status) for each in sheets}
    return content, [*remarks, *_remember_what_goes_out(session, contents, shown)]


def _with_unshared_ids(contents: Contents, sheets: Sequence[CharacterSheet]) -> list[CharacterSheet]:
    """An id that two lists gave to two people could not bring either back, so they go out under their own."""
    store = contents.characters
    holders = Counter(
        each
        for key, record in store.raw.items()
        if store.why_binned(key) != REPLACED
        for each in {key, *external_ids(record)}
    )

    def unshared(other_id: str) -> str:
        return other_id if holders[other_id] == 1 else ""

    return [
        replace(
            each, external=each.external.replace(id=unshared(each.external.id), unit_id=unshared(each.external.unit_id))
        )
        if each.external.id or each.external.unit_id
        else each
        for each in sheets
    ]


def _remember_what_goes_out(session: Session, contents: Contents, shown: Mapping[str, Shown]) -> list[str]:
    """Wounds that a list leaves with are not new when it comes back. Returns any warning."""
    changed = {}
    for key, condition in shown.items():
        before = lists_seen(contents, key)
        if (after := before.after_export(condition)) != before:
            changed[key] = after
    try:
        if changed:
            with session.transaction() as now:
                remember(now, changed)
    except InputError as error:
        return [f"{error.cause} So if this list is merged, the wounds that it leaves with may count again."]
    return []


def _whole_roster(session: Session, contents: Contents, characters: Sequence[Character]) -> list[dict[str, Any]]:
    orders = [load_force(session, contents, force.id) for force in force_entries(contents)]
    standing = {order.force.id for order in orders}
    scenarios = []
    for entry in scenario_entries(contents):
        scenario = contents.scenarios.load(entry.id)
        disbanded = [key for key in scenario.force_ids if key not in standing and not scenario.played]
        if contents.forces.raw.keys() >= set(disbanded):
            scenarios.append((scenario, [load_force(session, contents, key) for key in disbanded]))
        else:
            session.warn(f"The scenario {entry} is left out, since one of its forces was purged.")
    return roster_tables(characters, orders, scenarios, contents.date)


def _portraits(session: Session, characters: Sequence[Character]) -> tuple[dict[str, bytes], list[str]]:
    found, warnings = {}, []
    for build in (character.build for character in characters if character.build.portrait):
        if picture := read_portrait(session.home, build.portrait):
            found[build.portrait] = picture
        else:
            warnings.append(f"{build.name}'s portrait {build.portrait} is missing, and is left out.")
    return found, warnings
