"""Finds the characters, forces and scenarios in a file, whichever kind it is."""

import datetime
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from muster.character.model.build import FORMAT, Build
from muster.character.model.reading import read_build
from muster.errors import FieldError, InputError
from muster.exchange import file_kinds
from muster.exchange.file_kinds import attachments_of, exported_files_in
from muster.exchange.own_files import TableDate
from muster.exchange.pilot_lists import rows, table, unit_list, workbook
from muster.exchange.pilot_lists.forces import forces_in, refuse_too_many_units
from muster.exchange.pilot_lists.npcs import enrol
from muster.exchange.pilot_lists.pilots import ListedPilot, PilotList, one_line
from muster.files import decode, parse, read_bytes
from muster.forces.force import Force
from muster.forces.scenario import StoredScenario, name_for
from muster.rules.book import HouseRules, Rules
from muster.rules.house import refuse_newer
from muster.rules.normalize import normalize, validate

RulesFor = Callable[[HouseRules | None], Rules]
"""Given the house rules that a file carries, the rules to read it by. It may raise `FieldError`."""

Entry = tuple[str, dict[str, Any]]
"""Where something was found, and its tables."""

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_OWN_SUFFIXES = (".toml", ".json")
_WAS_DISBANDED = "was disbanded"
_FEWEST_HEADINGS = 3
_LONGEST_TITLE = 150
# What the output of --json adds to a force's and a lance's own keys.
_WORKED_OUT = ("commander", "vacancies", "battle_value")


class ImportedCharacter(NamedTuple):
    origin: str
    build: Build
    rules: Rules
    listed: ListedPilot | None = None
    """All that a unit list or a table said of them. The rest of the build was made up to fit it."""


@dataclass
class ImportedFile:
    path: Path
    characters: Iterable[ImportedCharacter] = ()
    """To go through once. Each is read when it is reached, since thousands at once would fill the memory."""
    forces: list[Force] = field(default_factory=list)
    scenarios: list[StoredScenario] = field(default_factory=list)
    disbanded: set[str] = field(default_factory=set)
    """The ids of the forces and pilots that were in the bin."""
    date: datetime.date | None = None
    pictures: dict[str, bytes] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """What was skipped, or not read as it was written."""


def read_file(
    path: Path, rules_for: RulesFor, *, with_forces: bool = True, today: datetime.date | None = None
) -> ImportedFile:
    """Read any file that can be imported.

    Without `with_forces`, only characters that are whole already are read: no force, unit list or table.
    """
    imported, content, origin = ImportedFile(path), read_bytes(path), str(path)
    attached = attachments_of(content, origin) if file_kinds.is_pdf(content) else exported_files_in(content, origin)
    if attached:
        imported.pictures = {name: each for name, each in attached.items() if name.endswith(".jpg")}
        documents = [(f"{path} ({name})", each) for name, each in attached.items() if name.endswith(_OWN_SUFFIXES)]
    elif listing := _pilot_list(content, imported, rules_for):
        if not with_forces:
            raise InputError(f"{path} is a list of pilots, not a character file.", "Import it, to make NPCs of them.")
        refuse_too_many_units(listing)
        enrolled = enrol(listing, rules_for(None), today)
        imported.forces = forces_in(listing, enrolled, rules_for(None))
        imported.characters = [ImportedCharacter(origin, npc.build, npc.rules, pilot) for pilot, npc in enrolled]
        imported.remarks += listing.remarks
        return imported
    else:
        documents = [(origin, content)]
    characters = deque[Entry]()
    for place, tables in _distinct(
        each for name, text in documents for each in _unpack(parse(decode(text, name).text, name), name)
    ):
        if _WAS_DISBANDED in tables:
            imported.disbanded.add(str(tables.get("id")))
            tables = {key: value for key, value in tables.items() if key != _WAS_DISBANDED}
        if _model_of(tables) is Build:
            characters.append((place, tables))
        elif with_forces:
            _add(imported, tables, place, rules_for)
    if not (characters or imported.forces or imported.scenarios):
        raise InputError(f"{path} holds no character.", "Check the name.")
    imported.characters = (_character(*characters.popleft(), rules_for) for _ in range(len(characters)))
    return imported


def _distinct(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The output of --json repeats a force in each of its scenarios, and a pilot in each of their forces."""
    seen: dict[str, dict[str, Any]] = {}
    for place, tables in entries:
        key = tables.get("id")
        if key and seen.get(str(key)) == tables:
            continue
        seen[str(key)] = tables
        yield place, tables


def _pilot_list(content: bytes, imported: ImportedFile, rules_for: RulesFor) -> PilotList | None:
    """Read a unit list or a table. Returns None for a file that may be our own, and refuses one that is neither."""
    path = imported.path
    origin, suffix = str(path), path.suffix.lower()
    listing = PilotList(origin, one_line(path.stem)[:_LONGEST_TITLE] or "Imported")
    if file_kinds.is_workbook(content, origin):
        with workbook.workbook_tables(content, origin) as tables:
            table.read_tables(tables, listing, rules_for(None))
        return listing
    file_kinds.refuse_known_binary(content, origin)
    try:
        text, warning = decode(content, origin)
    except InputError as error:
        raise InputError(error.cause, f"If it is text, save it as UTF-8. {file_kinds.WHAT_IS_READ}") from None
    imported.remarks += [warning] if warning else []
    if not text.strip():
        return None
    if text.lstrip().startswith("<"):
        unit_list.read_unit_list(file_kinds.parse_xml(text, origin, unit_list.ROOTS), listing, rules_for(None))
        return listing
    if suffix not in _TABLE_SUFFIXES:
        if file_kinds.looks_like_tables(text) and not text[:4].lower().startswith("sep="):
            return None
        if rows.headings_in(text, rows.separator_of(text)) < _FEWEST_HEADINGS:
            if suffix in _OWN_SUFFIXES and "\0" not in text:
                return None
            raise file_kinds.not_read(origin, file_kinds.describe_text(text))
    table.read_tables([rows.csv_table(text, origin)], listing, rules_for(None))
    return listing


def _model_of(tables: dict[str, Any]) -> type[Build | Force | StoredScenario | TableDate]:
    if "lances" in tables:
        return Force
    if tables.get("kind") == "date":
        return TableDate
    return StoredScenario if tables.get("kind") == "scenario" else Build


def _unpack(tables: Any, origin: str) -> Iterator[Entry]:
    """Each character's, force's and scenario's own tables, with where they were found."""
    if isinstance(tables, list):
        for number, item in enumerate(tables, 1):
            yield from _unpack(item, f"{origin}, entry {number}")
    elif not isinstance(tables, dict):
        raise InputError(f"{origin} is not a character or a force.", "See the manual for the file's form.")
    elif "file" in tables and "character" in tables:
        yield from _unpack(tables["character"], origin)
    elif isinstance(tables.get("build"), dict):
        yield origin, tables["build"]
    elif tables.get("kind") == "scenario":
        for place, needed in _unpack(tables.pop("disbanded", []), f"{origin}, disbanded"):
            yield place, needed | {_WAS_DISBANDED: True}
        yield origin, tables
    elif "attacker" in tables and "defender" in tables:
        yield from _unpack_scenario(tables, origin)
    elif "lances" in (lowered := {key.strip().lower(): value for key, value in tables.items()}):
        yield from _unpack_force(lowered, origin)
    elif not tables:
        raise InputError(f"{origin} holds no character.", "Check that it was saved.")
    else:
        yield origin, tables


def _unpack_scenario(report: dict[str, Any], origin: str) -> Iterator[Entry]:
    """Split a scenario into its pilots, its forces and itself.

    The output of --json has its forces whole, where a stored scenario has their ids.
    """
    sides = {side: report[side] for side in ("attacker", "defender") if report[side] is not None}
    if not all(isinstance(force, dict) for force in sides.values()):
        raise InputError(f"{origin} is a scenario without its forces.", "Export it again.")
    if not report.get("played"):  # One that was played has its people as they were, which must not replace today's.
        yield from _unpack([*sides.values(), report.get("cast_files") or []], origin)
    tables = {key: value for key, value in report.items() if key in StoredScenario.model_fields and value is not None}
    name = name_for(tables.get("title", ""), report.get("type"), [str(each.get("name")) for each in sides.values()])
    yield origin, tables | {"kind": "scenario", "name": name} | {side: each.get("id") for side, each in sides.items()}


def _unpack_force(tables: dict[str, Any], origin: str) -> Iterator[Entry]:
    yield from _unpack(tables.pop("pilots", []), f"{origin}, pilots")
    if "commander" in tables and isinstance(tables["lances"], list):  # The output of --json.
        lances = [lance for lance in tables["lances"] if isinstance(lance, dict)]
        for lance in lances:
            yield from _unpack(lance.pop("pilots", []), f"{origin}, pilots")
        for report in (tables, *lances):
            for key in _WORKED_OUT:
                report.pop(key, None)
    yield origin, tables


@contextmanager
def _reading(tables: dict[str, Any], origin: str) -> Iterator[None]:
    """Refuses a newer format, and gives any mistake its place in the file."""
    try:
        refuse_newer(tables, FORMAT)
        yield
    except FieldError as error:
        raise error.within(origin) from None


def _character(origin: str, tables: dict[str, Any], rules_for: RulesFor) -> ImportedCharacter:
    with _reading(tables, origin):
        file_kinds.refuse_other_tables(tables, origin)
        normalized = normalize(Build, tables)
        rules = _rules_carried(validate(Build, normalized).house_rules, rules_for)
        return ImportedCharacter(origin, read_build(normalized, rules, origin), rules)


def _add(imported: ImportedFile, tables: dict[str, Any], origin: str, rules_for: RulesFor) -> None:
    model = _model_of(tables)
    with _reading(tables, origin):
        normalized = normalize(model, tables)
        record = validate(model, normalized)
        if isinstance(record, Force):
            imported.forces.append(_canonical_force(normalized, _rules_carried(record.house_rules, rules_for)))
        elif isinstance(record, StoredScenario):
            imported.scenarios.append(record.replace(house_rules=_rules_carried(record.house_rules, rules_for).house))
        elif isinstance(record, TableDate):
            imported.date = record.date


def _rules_carried(carried: HouseRules | None, rules_for: RulesFor) -> Rules:
    try:
        return rules_for(carried)
    except FieldError as error:
        raise error.under("house_rules", "rules") from None


def _canonical_force(tables: dict[str, Any], rules: Rules) -> Force:
    return validate(Force, normalize(Force, tables, rules.source.canonical_name)).replace(house_rules=rules.house)
