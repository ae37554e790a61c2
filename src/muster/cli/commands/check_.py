import sys
from pathlib import Path

import click

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.character import Character
from muster.cli.console import say, say_json
from muster.cli.parameters import as_json, file_arguments, pass_session
from muster.exchange.reading import read_file
from muster.exchange.reports import check_report
from muster.session.session import Session


@click.command()
@file_arguments
@as_json
@pass_session
def command(session: Session, files: list[Path], as_json: bool) -> None:
    """Judge character files by the built-in rules and --rules alone.

    House rules and waivers that a file carries are listed, and not honoured.
    """
    rules = session.given_rules
    judged = [
        (str(file), evaluate(arrival.build, rules, honour_waivers=False))
        for file in files
        for arrival in read_file(file, lambda carried: rules, with_forces=False).characters
    ]
    if as_json:
        say_json([check_report(file, character) for file, character in judged])
    else:
        for file, character in judged:
            _say_verdict(file, character)
    if not all(character.legal for _, character in judged):
        sys.exit(1)


def _say_verdict(file: str, character: Character) -> None:
    build = character.build
    say(f"{file}: {build.name or 'The character'} is {'legal' if character.legal else 'not legal'}.")
    for problem in character.problems:
        say(f"  Problem ({problem.step}): {problem.message}")
    for advice in character.advice:
        say(f"  Advice: {advice.message}")
    if build.house_rules:
        is_given = character.rules.house is not None and character.rules.house.hash == build.house_rules.hash
        verdict = "the same as --rules" if is_given else "which this check ignores"
        say(f"  Carries house rules, {verdict}: {build.house_rules.name} ({build.house_rules.hash})")
    for waiver in build.waivers:
        say(f"  Carries a waiver, which this check ignores: {' '.join(filter(None, dict(waiver).values()))}")
