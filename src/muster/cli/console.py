"""Results to standard output; progress and warnings to standard error."""

import json
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from muster.roster.store import Contents
from muster.session.session import Session

if TYPE_CHECKING:
    from muster.forces.generation import Progress


def say(text: str = "") -> None:
    sys.stdout.write(text + "\n")


def tell(text: str) -> None:
    click.echo(text, err=True)


def warn(text: str) -> None:
    tell(f"Warning: {text}")


def read_roster(session: Session) -> Contents:
    contents = session.roster.read()
    if contents.unreadable:
        warn(f"Records in {session.roster.path} that cannot be read: {contents.unreadable}. They are kept as they are.")
    return contents


def say_json(value: Any) -> None:
    say(_json(value))


def say_json_list(values: Iterable[Any]) -> None:
    """An entry to a line, written as it comes, so that ten thousand need little memory."""
    separator = "[\n"
    for value in values:
        sys.stdout.write(separator + _json(value, indent=None))
        separator = ",\n"
    say("[]" if separator == "[\n" else "\n]")


def _json(value: Any, indent: int | None = 2) -> str:
    return json.dumps(value, indent=indent, ensure_ascii="utf" not in (sys.stdout.encoding or "").lower())


def _cells(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def say_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Columns with nothing in them are left out, and one long name does not widen its whole column."""
    used = [index for index in range(len(headings)) if any(row[index] for row in rows)]
    widths = {index: min(36, max(_cells(row[index]) for row in (headings, *rows))) for index in used}
    for row in (headings, *rows):
        say("  ".join(row[index] + " " * (widths[index] - _cells(row[index])) for index in used).rstrip())


@contextmanager
def progress_bar(label: str) -> "Iterator[Progress]":
    """Shown in a terminal, once the work has gone on for a moment."""
    due, shown = time.monotonic() + 0.3, False

    def update(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() > due and sys.stderr.isatty():
            due, shown = time.monotonic() + 0.1, True
            click.echo(f"\r{label} [{'#' * (30 * done // total):-<30}] {done:,}/{total:,}", err=True, nl=False)

    try:
        yield update
    finally:
        if shown:
            click.echo("\r" + " " * 70 + "\r", err=True, nl=False)
