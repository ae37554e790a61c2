"""Characters or a force, in any of the formats that Muster writes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from muster.character.model.character import Character
from muster.errors import InputError
from muster.exchange.megamek import as_mul
from muster.exchange.spreadsheet import as_csv
from muster.exchange.stat_block import as_markdown
from muster.exchange.writing import as_json, as_toml, character_tables, force_tables
from muster.files import write_atomically, write_new_files
from muster.forces.force import OrderOfBattle
from muster.roster.portraits import read_portrait
from muster.session.output import check_destination, write_output
from muster.session.session import Session

FORMATS = {"toml": ".toml", "json": ".json", "csv": ".csv", "mul": ".mul", "text": ".md"}


class Export(NamedTuple):
    files: list[tuple[str, bytes]]
    """Each with the name that it takes in a folder."""
    suffix: str
    portraits: set[str]
    warnings: list[str]


def export(subject: Sequence[Character] | OrderOfBattle, form: str, *, as_list: bool = True) -> Export:
    """Without `as_list`, one character in JSON is a character file rather than a list of them."""
    order = subject if isinstance(subject, OrderOfBattle) else None
    characters = subject.everyone() if isinstance(subject, OrderOfBattle) else subject
    name = order.force.name if order else characters[0].build.name if len(characters) == 1 else "roster"
    portraits = {each.build.portrait for each in characters if each.build.portrait and form in ("toml", "json")}
    warnings: list[str] = []
    if form == "mul":
        content, warnings = as_mul(characters, [order.commander.build.id] if order and order.commander else [])
    elif form == "csv":
        content = as_csv(characters)
    elif form == "text":
        content = "\n".join(map(as_markdown, characters)).encode()
    elif order:
        content = (as_toml if form == "toml" else as_json)(force_tables(order))
    elif form == "json":
        tables = list(map(character_tables, characters))
        content = as_json(tables if as_list or len(tables) != 1 else tables[0])
    else:
        files = [(each.build.name, as_toml(character_tables(each))) for each in characters]
        return Export(files, ".toml", portraits, [])
    return Export([(name, content)], FORMATS[form], portraits, warnings)


def write_export(session: Session, made: Export, typed: str) -> list[Path]:
    if len(made.files) == 1:
        written = [write_output(session, typed, made.files[0][0], made.suffix, made.files[0][1])]
    elif Path(typed).suffix.lower() == made.suffix:
        raise InputError("Several characters in TOML are a file each.", f"Name a folder, not {typed}.")
    else:
        check_destination(session, Path(typed))
        written = write_new_files(Path(typed), made.files, made.suffix)
    for name in made.portraits:
        if portrait := read_portrait(session.home, name):
            write_atomically(written[0].parent / name, portrait)
    return written
