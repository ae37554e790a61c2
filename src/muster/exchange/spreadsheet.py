"""CSV, with a column for every figure."""

import csv
from collections.abc import Iterable
from io import StringIO

from muster.character.figures import marks, movement, thresholds
from muster.character.model.character import Character
from muster.exchange.reports import character_figures

_NESTED = {"attributes": "{}", "characteristics": "{}", "saves": "{}_save", "unspent": "unspent_{}"}


def _row(character: Character) -> tuple[dict[str, object], dict[str, object]]:
    """The columns that everyone has, and those of this character's skills."""
    build, figures = character.build, character_figures(character)
    row = {key: value for key, value in figures.items() if key not in ("skills", "problems", "waivers", "house_rules")}
    row["tags"] = ", ".join(build.tags)
    for key, heading in _NESTED.items():
        row |= {heading.format(name): value for name, value in row.pop(key).items()}
    row |= {mode.lower(): value for mode, value in movement(character).items()}
    row |= {f"{part.lower()}_threshold": value for part, value in thresholds(character).items()}
    row |= {key: getattr(build, key) for key in ("race", "player", "homeworld", "height", "weight", "notes")}
    row["advantages"] = "; ".join(map(str, character.advantages))
    row["marks"] = " ".join(marks(character))
    skills = {f"{skill} {key}": value for skill, values in figures["skills"].items() for key, value in values.items()}
    return row, skills


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text


def as_csv(characters: Iterable[Character]) -> bytes:
    rows = [_row(character) for character in characters]
    headings = [*dict.fromkeys(key for common, _ in rows for key in common), *sorted({k for _, s in rows for k in s})]
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, headings))
    writer.writerows([_cell(common.get(key, skills.get(key))) for key in headings] for common, skills in rows)
    return text.getvalue().encode()
