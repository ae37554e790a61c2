"""Portraits, kept beside the roster in files that are named by their content."""

import re
from hashlib import sha256
from pathlib import Path

from muster.files import write_atomically

_NAME = re.compile(r"portrait-[0-9a-f]{12}\.jpg")


def _name_of(picture: bytes) -> str:
    return f"portrait-{sha256(picture).hexdigest()[:12]}.jpg"


def keep_portrait(home: Path, content: bytes, origin: str) -> str:
    """Crops a picture to the sheet's frame, and returns the name that it is kept under."""
    from muster.roster.pictures import as_portrait

    portrait = as_portrait(content, origin)
    write_atomically(home / "portraits" / _name_of(portrait), portrait)
    return _name_of(portrait)


def read_portrait(home: Path, name: str) -> bytes | None:
    try:
        content = (home / "portraits" / name).read_bytes() if _NAME.fullmatch(name) else None
    except OSError:
        return None
    return content if content and _name_of(content) == name else None
