import sys
from pathlib import Path

import click

from muster.cli.choosing import chosen
from muster.cli.console import say, warn
from muster.cli.parameters import OneOf, pass_session, selecting
from muster.errors import InputError
from muster.roster.listing import Selection
from muster.session.exporting import FORMATS, export, write_export
from muster.session.session import Session


@click.command()
@selecting()
@click.option("--format", "form", type=OneOf(list(FORMATS)), help="By default, as the file's name ends.")
@click.option("-o", "--output", required=True, type=click.Path(), help="A file, a folder, or - for standard output.")
@pass_session
def command(session: Session, selection: Selection, form: str | None, output: str) -> None:
    form = form or next((name for name, suffix in FORMATS.items() if suffix == Path(output).suffix.lower()), None)
    if form is None:
        raise InputError("The format is not given.", f"Add --format {'|'.join(FORMATS)}.")
    made = export(chosen(session, selection), form, as_list=len(selection.who) != 1)
    for warning in made.warnings:
        warn(warning)
    if output != "-":
        say("\n".join(map(str, write_export(session, made, output))))
    elif len(made.files) == 1:
        sys.stdout.buffer.write(made.files[0][1])
    else:
        raise InputError("Several characters in TOML are a file each.", "Name a folder, or use --format json.")
