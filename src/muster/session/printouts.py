"""The user's standing choices for printing."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from muster.printing.job import PAPERS, PrintOptions
from muster.roster.portraits import read_portrait
from muster.session.session import Session


def print_options(session: Session, **chosen: Any) -> PrintOptions:
    """What is chosen now, else what was chosen in the app, else the default."""
    font = os.environ.get("MUSTER_FONT") or session.settings.get("font")
    options = PrintOptions(font=Path(font) if font else None, portrait=partial(read_portrait, session.home))
    for paper in PAPERS:
        if paper == session.settings.get("paper"):
            options = replace(options, paper=paper)
    return replace(options, **{key: value for key, value in chosen.items() if value is not None})
