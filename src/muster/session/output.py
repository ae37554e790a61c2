"""What printing and exporting make, and where it may be written."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from muster.errors import InputError, MusterError
from muster.files import FreeNames, file_stem, typed_path, write_atomically, write_new_files
from muster.session.session import Session

SHEETS = Path("sheets")


class OutputFile(NamedTuple):
    title: str
    """What it is named after, where the user names no file."""
    content: bytes


@dataclass(frozen=True)
class Output:
    files: Sequence[OutputFile]
    suffix: str
    warnings: Sequence[str] = ()
    portraits: Mapping[str, bytes] = field(default_factory=dict)
    """Those that the files name, which go beside them."""
    sources: Sequence[Path] = ()
    """The user's files that it was made from, besides the rules."""


class WouldOverwrite(MusterError):
    """Ask, and try again with `overwrite`."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists.", "Nothing was written.")
        self.path = path


def write(session: Session, made: Output, typed: str | None, *, overwrite: bool = False) -> list[Path]:
    """To the file named; or else to new files in the folder named, or in `sheets`."""
    path = typed_path(typed) if typed else SHEETS
    _refuse_own_files(session, path)
    _refuse_sources(session, made, path)
    is_folder = not typed or typed.endswith(("/", os.sep)) or os.path.isdir(path)  # noqa: PTH112 (Path's can raise)
    if len(made.files) > 1 and not is_folder and path.suffix.lower() == made.suffix:
        raise InputError("Several characters in TOML are a file each.", f"Name a folder, not {typed}.")
    if is_folder or len(made.files) > 1:
        written = write_new_files(path, made.files, made.suffix)
    elif os.path.isfile(path) and not overwrite:  # noqa: PTH113
        raise WouldOverwrite(path)
    else:
        write_atomically(path, made.files[0].content)
        written = [path]
    for name, portrait in made.portraits.items():
        write_atomically(written[0].parent / name, portrait)
    return written


def _refuse_own_files(session: Session, path: Path) -> None:
    """Never the roster, nor anything else that Muster keeps for itself, by whatever name it is reached."""
    home = Path(os.path.realpath(session.home).casefold())
    target = Path(os.path.realpath(path).casefold())
    is_ours = target.parent == home and (target.match("roster.*") or target.name == "settings.json")
    is_ours |= any(target.is_relative_to(home / folder) for folder in ("backups", "drafts", "portraits"))
    if is_ours or _is_same_file(path, session.roster.path):
        raise InputError(f"{path} is part of Muster's own roster.", "Nothing was written. Choose another file.")


def _refuse_sources(session: Session, made: Output, path: Path) -> None:
    sources = [session.rules_file, session.settings.get("house_rules"), *made.sources]
    if any(source and _is_same_file(path, source) for source in sources):
        raise InputError(f"{path} is a file that Muster reads from.", "Nothing was written. Choose another file.")


def _is_same_file(path: Path, other: Path | str) -> bool:
    with suppress(OSError, ValueError):
        return path.samefile(other)
    return False


def as_download(made: Output) -> tuple[str, bytes]:
    """One file, with its name: a browser lets only one download through."""
    first = made.files[0]
    if len(made.files) == 1 and not made.portraits:
        return file_stem(first.title) + made.suffix, first.content
    from zipfile import ZIP_DEFLATED, ZipFile

    zipped, names = BytesIO(), FreeNames()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        for title, content in made.files:
            archive.writestr(names.claim(title, made.suffix), content)
        for name, portrait in made.portraits.items():
            archive.writestr(name, portrait)
    return f"{file_stem(first.title) if len(made.files) == 1 else 'characters'}.zip", zipped.getvalue()
