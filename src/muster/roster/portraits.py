"""Portraits, kept beside the roster in files that are named by their content."""

import re
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from muster.files import retry_while_in_use, write_atomically

_NAME = re.compile(r"portrait-[0-9a-f]{12}\.jpg")


def _name_of(picture: bytes) -> str:
    return f"portrait-{sha256(picture).hexdigest()[:12]}.jpg"


def make_portrait(content: bytes, origin: str) -> tuple[str, bytes]:
    """Crop a picture to the sheet's frame. Returns the name to keep it under, and the result."""
    from muster.roster.cropping import as_portrait  # Pillow is slow to import.

    portrait = as_portrait(content, origin)
    return _name_of(portrait), portrait


def keep_portraits(home: Path, portraits: Mapping[str, bytes]) -> None:
    for name, portrait in portraits.items():
        write_atomically(home / "portraits" / name, portrait)


def unused_portraits(home: Path) -> list[Path]:
    """Those that no character or draft has, in the bin or out of it.

    The files are searched as text, so that a conflict copy or a record that cannot be read keeps its pictures too.
    """
    kept = {path.name: path for path in (home / "portraits").glob("*") if _NAME.fullmatch(path.name)}
    if not kept:
        return []
    drafts = [path for path in (home / "drafts").glob("*") if path.is_file() and path.suffix != ".lock"]
    for path in (*home.glob("roster*.json*"), *drafts):
        with suppress(FileNotFoundError):  # An open wizard's draft comes and goes.
            for name in _NAME.findall(retry_while_in_use(path.read_bytes).decode(errors="replace")):
                kept.pop(name, None)
    return list(kept.values())


def read_portrait(home: Path, name: str) -> bytes | None:
    try:
        content = (home / "portraits" / name).read_bytes() if _NAME.fullmatch(name) else None
    except OSError:
        return None
    return content if content and _name_of(content) == name else None
