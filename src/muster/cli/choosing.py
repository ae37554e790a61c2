"""From a selection to the characters or the force that it means."""

from muster.character.model.character import Character
from muster.cli.console import read_roster, warn
from muster.errors import MusterError
from muster.forces.force import OrderOfBattle
from muster.roster.listing import Selection, find, force_entries, select
from muster.roster.store import Contents
from muster.session.characters import load, load_each
from muster.session.forces import load_force
from muster.session.session import Session


def named_force(session: Session, contents: Contents, name: str) -> OrderOfBattle:
    return load_force(session, contents, find(name, force_entries(contents), "force").id)


def chosen(session: Session, selection: Selection) -> list[Character] | OrderOfBattle:
    contents = read_roster(session)
    subject: list[Character] | OrderOfBattle
    if selection.is_whole_force:
        subject = named_force(session, contents, selection.force or "")
        characters = subject.everyone()
    else:
        entries = select(contents, selection)
        for entry in entries if selection.who else ():
            load(session, contents, entry.id)  # One asked for by name must not be passed over.
        subject = characters = list(load_each(session, contents, entries, warn))
        if not characters:
            raise MusterError(
                "Nobody fits that selection.", "See 'muster list', or make a character with 'muster new'."
            )
    for character in characters:
        if character.problems:
            warn(f"{character.build.name} breaks a rule: {character.problems[0].message}")
    return subject
