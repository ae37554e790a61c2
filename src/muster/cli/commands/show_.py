import textwrap
from shutil import get_terminal_size

import click

from muster.character.figures import explain_all
from muster.character.model.character import Character
from muster.cli.console import read_roster, say, say_json, warn
from muster.cli.parameters import as_json, pass_session
from muster.exchange.reports import character_report
from muster.exchange.stat_block import heading, stat_lines
from muster.roster.listing import entries, find
from muster.session.characters import changed_figures, load
from muster.session.session import Session


def say_character(character: Character) -> None:
    say(f"{heading(character)}  ({character.build.id})")
    for label, text in stat_lines(character):
        width = max(60, get_terminal_size().columns - 1)
        say(
            textwrap.fill(
                text, width, initial_indent=f"  {label:<18}", subsequent_indent=" " * 20, break_on_hyphens=False
            )
        )


@click.command()
@click.argument("who")
@click.option("--explain", is_flag=True, help="Show where every figure comes from, and the career log.")
@as_json
@pass_session
def command(session: Session, who: str, explain: bool, as_json: bool) -> None:
    contents = read_roster(session)
    character = load(session, contents, find(who, entries(contents)).id)
    if notice := changed_figures(contents, character):
        warn(notice)
    if as_json:
        say_json(character_report(character))
        return
    say_character(character)
    if explain:
        log = [f"{e.date}  {e.text}{f'. Does not hold: {e.flaw}' if e.flaw else ''}" for e in character.history]
        say("\n".join(["", *explain_all(character), *log]))
