"""Getting what was printed or exported onto the disk, or into a pipe."""

import sys
from pathlib import Path

from muster.cli.console import ask_or_stop, warn
from muster.errors import InputError
from muster.session.output import Output, WouldOverwrite, write
from muster.session.session import Session


def deliver(session: Session, made: Output, typed: str | None) -> list[Path]:
    """Returns the files written, which for "-" are none."""
    for warning in made.warnings:
        warn(warning)
    if typed == "-":
        _to_standard_output(made)
        return []
    try:
        return write(session, made, typed)
    except WouldOverwrite as question:
        ask_or_stop(f"{question.cause} Write over it?")
        return write(session, made, typed, overwrite=True)


def _to_standard_output(made: Output) -> None:
    if len(made.files) > 1:
        raise InputError("Several characters in TOML are a file each.", "Name a folder, or use --format json.")
    if made.portraits:
        warn("Portraits are left out: they go only beside a file.")
    sys.stdout.buffer.write(made.files[0].content)
