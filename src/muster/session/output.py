"""What printing and exporting make, whether it may be written where the user wants it, and writing it."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from muster.errors import ConfirmationNeeded, InputError
from muster.files import FreeNames, file_stem, is_stream, read_bytes, typed_path, write_atomically, write_new_files
from muster.session.session import Session

SHEETS = Path("sheets")
_CHOOSE_ANOTHER = "Nothing was written. Choose another file."


@dataclass(frozen=True)
class Destination:
    typed: str | None
    """A file or a folder, as the user typed it. With none, it is the folder `sheets`."""
    overwrite: bool = False
    """The user has agreed to replace a file that is there."""
    sources: Sequence[Path | None] = ()
    """The user's files that the output is made from, besides the rules."""

    @property
    def path(self) -> Path:
        return typed_path(self.typed) if self.typed else SHEETS

    @property
    def is_folder(self) -> bool:
        typed = self.typed
        return not typed or typed.endswith(("/", os.sep)) or os.path.isdir(self.path)  # noqa: PTH112 (Path's can raise)


def check_destination(session: Session, destination: Destination) -> None:
    """Refuse to write over anything but a file that the user has agreed to replace.

    Every command and the app decide by this function alone. Call it before anything is rolled or stored.
    """
    path = destination.path
    if _is_part_of_roster(session, path):
        raise InputError(f"{path} is part of Muster's own roster.", _CHOOSE_ANOTHER)
    sources = [session.rules_file, session.settings.get("house_rules"), *destination.sources]
    if any(source and _is_same_file(path, source) for source in sources):
        raise InputError(f"{path} is a file that Muster reads from.", _CHOOSE_ANOTHER)
    if destination.is_folder or is_stream(path) or not os.path.exists(path):  # noqa: PTH110 (Path's can raise)
        return
    if _is_read_only(path):
        raise InputError(f"{path} is read-only.", _CHOOSE_ANOTHER)
    if not destination.overwrite:
        raise ConfirmationNeeded(f"{path} already exists.", "Write over it?", "overwrite")


def _is_part_of_roster(session: Session, path: Path) -> bool:
    """The roster, or anything else that Muster keeps for itself, by whatever name it is reached."""
    home = Path(os.path.realpath(session.home).casefold())
    target = Path(os.path.realpath(path).casefold())
    is_ours = target.parent == home and (target.match("roster.*") or target.name == "settings.json")
    is_ours |= any(target.is_relative_to(home / folder) for folder in ("backups", "drafts", "portraits"))
    return is_ours or _is_same_file(path, session.roster.path)


def _is_same_file(path: Path, other: Path | str) -> bool:
    with suppress(OSError, ValueError):
        return path.samefile(other)
    return False


def _is_read_only(path: Path) -> bool:
    """The system would let a rename replace such a file, and lets root write to any."""
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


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


def write(session: Session, made: Output, destination: Destination) -> list[Path]:
    """Write to the file named, or to new files in the folder named. Returns the files written."""
    check_destination(session, destination)  # A file may have appeared while the output was being made.
    path, is_folder = destination.path, destination.is_folder
    if len(made.files) > 1 and not is_folder and path.suffix.lower() == made.suffix:
        raise InputError(f"That makes {len(made.files):,} files.", f"Name a folder, not {path}.")
    is_folder |= len(made.files) > 1
    folder = path if is_folder else path.parent
    portraits = {} if is_stream(path) else _portraits_to_write(session, made, folder, destination)
    if is_folder:
        written = write_new_files(path, made.files, made.suffix)
    else:
        write_atomically(path, made.files[0].content)
        written = [path]
    for portrait, content in portraits.items():
        write_atomically(portrait, content)
    return written


def _portraits_to_write(session: Session, made: Output, folder: Path, destination: Destination) -> dict[Path, bytes]:
    """Pick the portraits to write, leaving out those that an earlier export put there."""
    portraits = {}
    for name, content in made.portraits.items():
        path = folder / name
        if not (os.path.isfile(path) and read_bytes(path) == content):  # noqa: PTH113 (Path's can raise)
            check_destination(session, replace(destination, typed=str(path)))
            portraits[path] = content
    return portraits


def as_download(made: Output) -> tuple[str, bytes]:
    """One file, with its name: a browser lets only one download through."""
    first = made.files[0]
    if len(made.files) == 1 and not made.portraits:
        return file_stem(first.title) + made.suffix, first.content
    zipped, names = BytesIO(), FreeNames()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        for title, content in made.files:
            archive.writestr(names.claim(title, made.suffix), content)
        for name, portrait in made.portraits.items():
            archive.writestr(name, portrait)
    return f"{file_stem(first.title) if len(made.files) == 1 else 'characters'}.zip", zipped.getvalue()
