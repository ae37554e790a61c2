import sys
from pathlib import Path

import click

from muster.cli.console import say, warn
from muster.cli.parameters import OneOf, pass_session
from muster.session.importing import ANSWERS, Answer, Clash, Unanswered, read_files, store
from muster.session.session import Session


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--on-conflict", type=OneOf(ANSWERS), help="For one that is already in the roster.")
@pass_session
def command(session: Session, files: tuple[Path, ...], on_conflict: Answer | None) -> None:
    """Store characters and forces from TOML, JSON or Muster's own PDFs: all of them, or none."""
    plan = read_files(session, files)
    answers: dict[Clash, Answer] = {}
    while True:
        try:
            report = store(session, plan, answers, on_conflict)
            break
        except Unanswered as question:
            if not (sys.stdin and sys.stdin.isatty()):
                raise
            typed = click.prompt(f"{question.cause} Copy, replace or skip?", type=OneOf(ANSWERS), err=True)
            answer = next(each for each in ANSWERS if each == typed)
            answers[question.clash] = answer
            if len(plan.characters) > 2 and len(answers) == 1 and click.confirm("And any others?", err=True):
                on_conflict = answer
    for warning in plan.warnings:
        warn(warning)
    say("\n".join(report))
