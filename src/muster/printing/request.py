"""What is to be printed, and on what. It imports no PDF library."""

import locale
import os
import warnings
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from muster.character.model.record import Request
from muster.rules.schema.base import Name
from muster.rules.schema.generation import Side
from muster.styles import style_named
from muster.styles.style import Style

Paper = Literal["a4", "letter"]

Layout = Literal["sheet", "cards", "roster", "mech", "cast", "packet"]

PAPERS: tuple[Paper, ...] = get_args(Paper)

LAYOUTS: tuple[Layout, ...] = get_args(Layout)

_LETTER_COUNTRIES = {"BZ", "CA", "CL", "CO", "CR", "DO", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


def usual_paper() -> Paper:
    # The library would read the locale "C.UTF-8" as American, so it is asked only where none is named: on Windows.
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    with warnings.catch_warnings(action="ignore"):
        name = name or locale.getdefaultlocale(())[0] or ""
    return "letter" if name.partition("_")[2][:2] in _LETTER_COUNTRIES else "a4"


class PrintRequest(Request):
    layout: Layout | None = None
    paper: Paper | None = None
    font: Path | None = None
    mech_sheet: bool = False
    """With sheets: after each pilot's, the record sheet of their machine."""
    service_record: bool = False
    combat_reference: bool = False
    battle_reference: bool = False
    attach: bool | None = None
    """Whether the PDF carries everyone's files, or nobody's. By default only a player's sheet carries theirs."""
    style: Name | None = None
    scale: Name | None = None
    roll_skills: bool = False
    players: bool = False
    """Print for the players: of a scenario their `side` alone, and of an NPC a handout."""
    side: Side | None = None
    design: Name | None = None
    blank: bool = False
    output: str | None = None
    overwrite: bool = False

    @property
    def fan_style(self) -> Style:
        return style_named(self.style, self.scale, self.roll_skills)


class Printout(NamedTuple):
    pdf: bytes
    warnings: list[str]
