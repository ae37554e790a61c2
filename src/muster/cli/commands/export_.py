from pathlib import Path

import click

from muster.cli.console import read_roster, say
from muster.cli.delivery import approved, deliver
from muster.cli.parameters import OneOf, overwrite, pass_session, selecting
from muster.errors import InputError
from muster.roster.finding import Selection
from muster.session.destination import Destination
from muster.session.exporting import FORMATS, export_selection
from muster.session.session import Session


@click.command()
@selecting()
@click.option("--format", "form", type=OneOf(list(FORMATS)), help="By default, as the file's name ends.")
@click.option("-o", "--output", required=True, type=click.Path(), help="A file, a folder, or - for standard output.")
@overwrite
@pass_session
def command(session: Session, selection: Selection, form: str | None, output: str, overwrite: bool) -> None:
    """Write characters or a force to a file. Everyone, as JSON, has the forces, scenarios and date too."""
    form = form or next((name for name, suffix in FORMATS.items() if suffix == Path(output).suffix.lower()), None)
    if form is None:
        raise InputError("The format is not given.", f"Add --format {'|'.join(FORMATS)}.")
    destination = approved(session, Destination(output, overwrite))
    for path in deliver(session, export_selection(session, read_roster(session), selection, form), destination):
        say(str(path))
