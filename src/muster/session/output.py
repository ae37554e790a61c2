"""What printing and exporting make, and how it is written."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from muster.errors import InputError
from muster.files import FreeNames, file_stem, is_stream, read_bytes, write_atomically, write_new_files
from muster.session.destination import Destination, check_destination
from muster.session.session import Session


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
        raise InputError("Several characters in TOML are a file each.", f"Name a folder, not {path}.")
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
    """Leaves out those that an earlier export put there."""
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
    from zipfile import ZIP_DEFLATED, ZipFile

    zipped, names = BytesIO(), FreeNames()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        for title, content in made.files:
            archive.writestr(names.claim(title, made.suffix), content)
        for name, portrait in made.portraits.items():
            archive.writestr(name, portrait)
    return f"{file_stem(first.title) if len(made.files) == 1 else 'characters'}.zip", zipped.getvalue()
