from pathlib import Path

import click

from muster.cli.console import can_ask, say, warn
from muster.cli.parameters import OneOf, file_arguments, pass_session
from muster.rules.lookup import listed
from muster.session.clashes import ANSWERS, Answer, Clash, Unanswered
from muster.session.importing import read_files, store
from muster.session.session import Session


@click.command()
@file_arguments
@click.option("--on-conflict", type=OneOf(ANSWERS), help="For one that is already in the roster.")
@pass_session
def command(session: Session, files: list[Path], on_conflict: Answer | None) -> None:
    """Store what the files hold: all of it, or none.

    They may be Muster's own (TOML, JSON, a printed sheet, a roster), MegaMek unit lists, or tables of pilots in CSV or
    Excel. Whatever is replaced goes to the bin. A merge keeps every entry of both career logs.
    """
    plan = read_files(session, files)
    answers: dict[Clash, Answer] = {}
    while True:
        try:
            report = store(session, plan, answers, on_conflict)
            break
        except Unanswered as question:
            if not can_ask():
                raise
            answer = answers[question.clash] = _ask(question)
            is_first_of_many = len(answers) == 1 and len(plan.characters) > 2 and not on_conflict
            if is_first_of_many and click.confirm("And any others?", err=True):
                on_conflict = answer
    for warning in plan.warnings:
        warn(warning)
    say("\n".join(report))


def _ask(question: Unanswered) -> Answer:
    prompt = f"{question.cause} {listed(question.choices).capitalize()}?"
    typed = click.prompt(prompt, type=OneOf(question.choices), err=True)
    return next(choice for choice in question.choices if choice == typed)
