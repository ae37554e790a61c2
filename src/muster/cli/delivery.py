"""Getting what was printed or exported onto the disk, or into a pipe."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from muster.cli.console import can_ask, warn
from muster.errors import InputError
from muster.files import is_stream
from muster.session.destination import Destination, WouldOverwrite, check_destination
from muster.session.output import Output, write
from muster.session.session import Session

_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def approved(session: Session, destination: Destination) -> Destination:
    """Check the destination before the work begins. Over an existing file, a terminal asks and a script is refused."""
    if destination.typed in _STANDARD_OUTPUT:
        return destination
    try:
        check_destination(session, destination)
    except WouldOverwrite as question:
        if not can_ask():
            raise
        click.confirm(f"{question.cause} Write over it?", abort=True, err=True)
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
        raise InputError("Several characters in TOML are a file each.", "Name a folder, or use --format json.")
    sys.stdout.buffer.write(made.files[0].content)
    return []
