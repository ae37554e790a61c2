"""Where the user wants a file written, and whether Muster may write there."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from muster.errors import InputError
from muster.files import is_stream, typed_path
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


class WouldOverwrite(InputError):
    """Ask, and try again with `overwrite`."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists.", "Nothing was changed. Add --overwrite to replace it.")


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
        raise WouldOverwrite(path)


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
