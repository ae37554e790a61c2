"""Talking to the user: results go to standard output or a file, and questions and warnings to standard error."""

import json
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from shutil import get_terminal_size
from typing import Any, TypeVar

import click
from rich.cells import cell_len

from muster.character.model.character import Character
from muster.cli.parameters import OneOf
from muster.errors import ConfirmationNeeded, InputError
from muster.exchange.stat_block import heading, stat_lines
from muster.files import is_stream, typed_path
from muster.progress import Progress, no_progress
from muster.roster.records import Contents
from muster.session.output import Destination, Output, check_destination, write
from muster.session.session import Session
from muster.sheet.character import character_sheet
from muster.text import capitalised, listed

Word = TypeVar("Word", bound=str)


def say(text: str = "") -> None:
    sys.stdout.write(text + "\n")


def tell(text: str) -> None:
    click.echo(text, err=True)


def warn(text: str) -> None:
    tell(f"Warning: {text}")


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def open_session(rules_file: str | None) -> Session:
    session = Session(typed_path(rules_file) if rules_file else None, warn)
    if rules_file:
        _ = session.given_rules  # A mistake in the file is reported even by a command that needs no rules.
    return session


def read_roster(session: Session) -> Contents:
    contents = session.roster.read()
    for remark in session.roster.remarks(contents):
        warn(remark)
    return contents


def say_character(character: Character) -> None:
    sheet = character_sheet(character)
    say(f"{heading(sheet)}  ({sheet.id})")
    for label, text in stat_lines(sheet):
        say_wrapped(text, f"  {label:<18}", " " * 20)


def say_json(value: Any) -> None:
    say(_json(value))


def say_json_list(values: Iterable[Any]) -> None:
    """Print a JSON list, an entry to a line as it comes, so that ten thousand need little memory."""
    separator = "[\n"
    for value in values:
        sys.stdout.write(separator + _json(value, indent=None))
        separator = ",\n"
    say("[]" if separator == "[\n" else "\n]")


def _json(value: Any, indent: int | None = 2) -> str:
    return json.dumps(value, indent=indent, ensure_ascii="utf" not in (sys.stdout.encoding or "").lower())


def say_wrapped(text: str, first_indent: str = "", indent: str = "") -> None:
    width = max(60, get_terminal_size().columns - 1)
    say(textwrap.fill(text, width, initial_indent=first_indent, subsequent_indent=indent, break_on_hyphens=False))


def say_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print the columns that have anything in them. Rich's own Table would take seconds over a large roster."""
    used = [index for index in range(len(headings)) if any(row[index] for row in rows)]
    widths = {index: min(48, max(cell_len(row[index]) for row in (headings, *rows))) for index in used}
    for row in (headings, *rows):
        say("  ".join(row[index] + " " * (widths[index] - cell_len(row[index])) for index in used).rstrip())


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Show progress in a terminal, and nothing in a script."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import console, progress  # Slow to import.

    bar = progress.Progress(console=console.Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label)

    def update(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if done == total:  # What follows the work, such as a question, needs the line.
            bar.stop()
        else:
            bar.start()

    try:
        yield update
    finally:
        bar.stop()


def confirm(needed: ConfirmationNeeded) -> None:
    """Ask a use case's question, and return only on a yes. A script is refused, or warned if that is enough."""
    if can_ask():
        click.confirm(f"{needed.cause} {needed.question}", abort=True, err=True)
    elif needed.stops_a_script:
        raise needed
    else:
        warn(needed.cause)


def confirmed(action: Callable[[], object]) -> bool:
    """Try a use case. Returns True if it stopped for a confirmation, which the user then gave."""
    try:
        action()
    except ConfirmationNeeded as needed:
        confirm(needed)
        return True
    return False


def choose(question: str, choices: Sequence[Word]) -> Word:
    """Ask for one of a few words, which the prompt lists after the question."""
    words = listed(choices)
    prompt = f"{question} {words if question.endswith(':') else capitalised(words)}?"
    typed = click.prompt(prompt, type=OneOf(choices), err=True)
    return next(choice for choice in choices if choice == typed)


_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def approved(session: Session, destination: Destination) -> Destination:
    """Check the destination before the work begins, asking before a file is replaced."""
    if destination.typed not in _STANDARD_OUTPUT and confirmed(lambda: check_destination(session, destination)):
        return replace(destination, overwrite=True)
    return destination


def deliver(session: Session, made: Output, destination: Destination) -> list[Path]:
    """Returns the files written, which for standard output are none."""
    for warning in made.warnings:
        warn(warning)
    is_standard_output = destination.typed in _STANDARD_OUTPUT
    if made.portraits and (is_standard_output or is_stream(destination.path)):
        warn("Portraits are left out: they go only beside a file.")
    if not is_standard_output:
        return write(session, made, destination)
    if len(made.files) > 1:
        raise InputError(
            f"That makes {len(made.files):,} files.", "Name a folder, or for characters use --format json."
        )
    sys.stdout.buffer.write(made.files[0].content)
    return []
