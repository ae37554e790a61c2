import click

from muster.character.figures import explain_all
from muster.character.model.character import Character
from muster.cli.console import read_roster, say, say_json, say_wrapped, warn
from muster.cli.parameters import as_json, pass_session
from muster.exchange.reports import character_report
from muster.exchange.stat_block import heading, stat_lines
from muster.roster.finding import find
from muster.roster.listing import entries
from muster.session.characters import changed_figures, load
from muster.session.session import Session


def say_character(character: Character) -> None:
    say(f"{heading(character)}  ({character.build.id})")
    for label, text in stat_lines(character):
        say_wrapped(text, f"  {label:<18}", " " * 20)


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
        say("\n".join(["", *explain_all(character)]))
        for event in character.history:
            flaw = f". Does not hold: {event.flaw}" if event.flaw else ""
            say(f"{event.date}  {event.text}{flaw}")
