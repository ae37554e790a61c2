"""Finds the characters and forces in a file: TOML, JSON, the output of --json, or a PDF's attachments."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from muster.character.model.build import FORMAT, Build
from muster.character.model.reading import read_build
from muster.errors import InputError
from muster.exchange.attachments import attachments_of
from muster.files import parse, read_bytes
from muster.forces.force import Force
from muster.rules.book import HouseRules, Rules
from muster.rules.house import refuse_newer
from muster.rules.tidy import KeyPath, Mistake, tidy, validate

RulesFor = Callable[[HouseRules | None], Rules]
"""Given the house rules that a file carries, the rules to read it by. It may raise `Mistake`."""


class ImportedCharacter(NamedTuple):
    origin: str
    build: Build
    rules: Rules


@dataclass
class ImportedFile:
    path: Path
    characters: list[ImportedCharacter] = field(default_factory=list)
    forces: list[Force] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)


def read_file(path: Path, rules_for: RulesFor, *, with_forces: bool = True) -> ImportedFile:
    imported, content = ImportedFile(path), read_bytes(path)
    files = {str(path): content}
    if content.lstrip().startswith(b"%PDF-"):
        attached = attachments_of(content, str(path))
        imported.pictures = {name: each for name, each in attached.items() if name.endswith(".jpg")}
        files = {f"{path} ({name})": each for name, each in attached.items() if name.endswith(".toml")}
        if not files:
            mend = "Cards, rosters and sheets printed with --no-attach carry none. Import a character file instead."
            raise InputError(f"{path} has no character attached.", mend)
    for origin, each in files.items():
        for place, tables in _unpack(parse(each, origin), origin):
            if with_forces or "lances" not in tables:
                _add(imported, tables, place, rules_for)
    if not (imported.characters or imported.forces):
        raise InputError(f"{path} holds no character.", "Check the name.")
    return imported


def _unpack(tables: Any, origin: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each character's and force's own tables, with where they were found."""
    if isinstance(tables, list):
        for number, item in enumerate(tables, 1):
            yield from _unpack(item, f"{origin}, entry {number}")
    elif not isinstance(tables, dict):
        raise InputError(f"{origin} is not a character or a force.", "See the manual for the file's form.")
    elif "file" in tables and "character" in tables:
        yield from _unpack(tables["character"], origin)
    elif isinstance(tables.get("build"), dict):
        yield origin, tables["build"]
    elif "attacker" in tables and "defender" in tables:
        yield from _unpack([tables["attacker"], tables["defender"]], origin)
    elif "lances" in (lowered := {key.strip().lower(): value for key, value in tables.items()}):
        yield from _unpack_force(lowered, origin)
    elif not tables:
        raise InputError(f"{origin} holds no character.", "Check that it was saved.")
    else:
        yield origin, tables


def _unpack_force(tables: dict[str, Any], origin: str) -> Iterator[tuple[str, dict[str, Any]]]:
    yield from _unpack(tables.pop("pilots", []), f"{origin}, pilots")
    if "commander" in tables and isinstance(tables["lances"], list):  # The output of --json.
        del tables["commander"]
        tables.pop("battle_value", None)
        for lance in (lance for lance in tables["lances"] if isinstance(lance, dict)):
            yield from _unpack(lance.pop("pilots", []), f"{origin}, pilots")
            lance.pop("commander", None)
            lance.pop("vacancies", None)
            lance.pop("battle_value", None)
    yield origin, tables


def _add(imported: ImportedFile, tables: dict[str, Any], origin: str, rules_for: RulesFor) -> None:
    model = Force if "lances" in tables else Build
    try:
        refuse_newer(tables, FORMAT)
        tidied = tidy(model, tables)
        carried = (validate(Build, tidied) if model is Build else validate(Force, tidied)).house_rules
        try:
            rules = rules_for(carried)
        except Mistake as mistake:
            raise Mistake(("house_rules", "rules", *mistake.place), mistake.cause, mistake.mend) from None

        def respell(kind: str, text: str, place: KeyPath) -> str:
            if found := rules.index(kind).find(text):
                return found
            raise Mistake(place, rules.index(kind).miss(text), rules.index(kind).suggest(text))

        if model is Build:
            imported.characters.append(ImportedCharacter(origin, read_build(tidied, rules, origin), rules))
        else:
            imported.forces.append(validate(Force, tidy(Force, tidied, respell)).but(house_rules=rules.house))
    except Mistake as mistake:
        raise mistake.within(origin) from None
