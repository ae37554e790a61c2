"""Results to standard output; progress and warnings to standard error."""

import json
import sys
import textwrap
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from shutil import get_terminal_size
from typing import TYPE_CHECKING, Any

import click

from muster.roster.store import Contents
from muster.session.session import Session

if TYPE_CHECKING:
    from muster.forces.progress import Progress


def say(text: str = "") -> None:
    sys.stdout.write(text + "\n")


def tell(text: str) -> None:
    click.echo(text, err=True)


def warn(text: str) -> None:
    tell(f"Warning: {text}")


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_roster(session: Session) -> Contents:
    contents = session.roster.read()
    for remark in session.roster.remarks(contents):
        warn(remark)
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
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def say_wrapped(text: str, first_indent: str = "", indent: str = "") -> None:
    width = max(60, get_terminal_size().columns - 1)
    say(textwrap.fill(text, width, initial_indent=first_indent, subsequent_indent=indent, break_on_hyphens=False))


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

    def erase() -> None:
        nonlocal shown
        if shown:
            click.echo("\r" + " " * 70 + "\r", err=True, nl=False)
        shown = False

    def update(done: int, total: int) -> None:
        nonlocal due, shown
        if done == total:  # What follows the work, such as a question, needs the line.
            erase()
        elif time.monotonic() > due and sys.stderr.isatty():
            due, shown = time.monotonic() + 0.1, True
            click.echo(f"\r{label} [{'#' * (30 * done // total):-<30}] {done:,}/{total:,}", err=True, nl=False)

    try:
        yield update
    finally:
        erase()
