"""What is to be printed, and on what. It imports no PDF library."""

import locale
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, get_args

Paper = Literal["a4", "letter"]
Layout = Literal["sheet", "cards", "roster", "mech", "cast"]
PAPERS: tuple[Paper, ...] = get_args(Paper)
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
_LETTER_COUNTRIES = {"BZ", "CA", "CL", "CO", "CR", "DO", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


def usual_paper() -> Paper:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    if not name and sys.platform == "win32":
        import ctypes

        with suppress(OSError):
            name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    country = re.match(r"[a-z]+[_-]([A-Z]{2})", name)
    return "letter" if country and country[1] in _LETTER_COUNTRIES else "a4"


@dataclass(frozen=True)
class PrintOptions:
    layout: Layout = "sheet"
    paper: Paper = field(default_factory=usual_paper)
    service_record: bool = False
    mech_sheet: bool = False
    """With sheets: after each pilot's, the record sheet of their 'Mech or battlesuit."""
    combat_reference: bool = False
    """One last page, of modifiers and hit locations for personal combat."""
    attach: bool | None = None
    """Whether the PDF carries everyone's files, or nobody's. By default only a player's sheet carries theirs."""
    font: Path | None = None
    portrait: Callable[[str], bytes | None] = lambda name: None


class Printout(NamedTuple):
    pdf: bytes
    warnings: list[str]
