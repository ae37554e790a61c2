"""Where files may be written."""

import os
from contextlib import suppress
from pathlib import Path

from muster.errors import InputError
from muster.files import write_atomically, write_new_files
from muster.session.session import Session

SHEETS = Path("sheets")


def check_destination(session: Session, path: Path) -> None:
    """Never the roster, nor anything else that Muster keeps for itself, by whatever name it is reached."""
    home = Path(os.path.realpath(session.home).casefold())
    target = Path(os.path.realpath(path).casefold())
    is_ours = target.parent == home and (target.match("roster.*") or target.name == "settings.json")
    is_ours |= any(target.is_relative_to(home / folder) for folder in ("backups", "drafts", "portraits"))
    with suppress(OSError):
        is_ours = is_ours or path.samefile(session.roster.path)
    if is_ours:
        raise InputError(f"{path} is part of Muster's own roster.", "Nothing was written. Choose another file.")


def names_a_folder(typed: str) -> bool:
    return typed.endswith(("/", os.sep)) or os.path.isdir(typed)  # noqa: PTH112 (Path.is_dir can raise)


def write_output(session: Session, typed: str | None, name: str, suffix: str, content: bytes) -> Path:
    """To the file named; or else under `name` in the folder named, or in `sheets`, never over another file."""
    path = Path(typed) if typed else SHEETS
    check_destination(session, path)
    if typed and not names_a_folder(typed):
        write_atomically(path, content)
        return path
    return write_new_files(path, [(name, content)], suffix)[0]
