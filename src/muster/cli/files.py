"""The commands that check, import and export files."""

import sys
from pathlib import Path

import click

from muster.character.engine.as_written import NOT_RECORDED
from muster.character.engine.evaluate import evaluate
from muster.character.model.character import Character
from muster.cli.console import approved, can_ask, choose, deliver, read_roster, say, say_json, warn
from muster.cli.parameters import OneOf, as_json, file_arguments, go_ahead, overwrite, pass_session, selecting
from muster.errors import InputError
from muster.exchange.reading import read_file
from muster.exchange.reports import check_report
from muster.roster.finding import Selection, find
from muster.roster.listing import scenario_entries
from muster.session.exporting import FORMATS, export_selection, export_sides
from muster.session.importing import read_files, store
from muster.session.intake.questions import POLICIES, Answers, Policy, Unanswered
from muster.session.output import Destination
from muster.session.session import Session
from muster.session.subjects import named_scenario
from muster.sheet.explanations import describe_adjustments


@click.command()
@file_arguments
@as_json
@pass_session
def check_command(session: Session, files: list[Path], as_json: bool) -> None:
    """Judge character files by the built-in rules and --rules alone.

    House rules and waivers that a file carries are listed, and not honoured. Figures that were set are listed too.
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
    verdict = "cannot be vouched for" if character.problems == [NOT_RECORDED] else "is not legal"
    say(f"{file}: {build.name or 'The character'} {'is legal' if character.legal else verdict}.")
    for problem in character.problems:
        say(f"  Problem ({problem.step}): {problem.message}")
    for advice in character.advice:
        say(f"  Advice: {advice.message}")
    for adjustment in describe_adjustments(character):
        say(f"  Adjusted on {adjustment}")
    if build.house_rules:
        is_given = character.rules.house is not None and character.rules.house.hash == build.house_rules.hash
        verdict = "the same as --rules" if is_given else "which this check ignores"
        say(f"  Carries house rules, {verdict}: {build.house_rules.name} ({build.house_rules.hash})")
    for waiver in build.waivers:
        say(f"  Carries a waiver, which this check ignores: {' '.join(filter(None, dict(waiver).values()))}")


@click.command()
@file_arguments
@click.option("--on-conflict", type=OneOf(POLICIES), help="For one that is already in the roster.")
@click.option("--scenario", metavar="ID", help="The one that a saved battle is of, if Muster would pick another.")
@go_ahead
@pass_session
def import_command(
    session: Session, files: list[Path], on_conflict: Policy | None, scenario: str | None, yes: bool
) -> None:
    """Store what the files hold: all of it, or none.

    They may be Muster's own (TOML, JSON, a printed sheet, a roster), MegaMek unit lists, or tables of pilots in CSV or
    Excel. Whatever is replaced goes to the bin. A merge keeps every entry of both career logs.

    A battle that MegaMek saved brings home wounds, fates, lost machines and kills, and shows them for a yes first.
    """
    plan = read_files(session, files)
    if scenario:
        plan.battle_of = find(scenario, scenario_entries(read_roster(session)), "scenario", to_change=True).id
    answers = Answers(on_conflict, agrees_to_battles=yes or (on_conflict is not None and not can_ask()))
    is_offered = False
    while True:
        try:
            report = store(session, plan, answers)
            break
        except Unanswered as question:
            if not can_ask():
                raise
            choice = _answer_to(question)
            may_hold = question.is_general and not is_offered and plan.head_count > 2
            answers.add(question, choice, for_the_rest=may_hold and click.confirm("And any others?", err=True))
            is_offered |= may_hold
    for warning in plan.warnings:
        warn(warning)
    say("\n".join(report))


def _answer_to(question: Unanswered) -> str:
    first, *others = question.choices
    if others:
        return choose(question.text, [first, *others])
    click.confirm(f"{question.text}\n{question.title}", abort=True, err=True)
    return first


@click.command()
@selecting(instead="scenario")
@click.option("--scenario", metavar="ID", help="A MegaMek unit list for each of its sides, in a folder.")
@click.option("--format", "form", type=OneOf(list(FORMATS)), help="By default, as the file's name ends.")
@click.option("-o", "--output", required=True, type=click.Path(), help="A file, a folder, or - for standard output.")
@overwrite
@pass_session
def export_command(
    session: Session, selection: Selection, scenario: str | None, form: str | None, output: str, overwrite: bool
) -> None:
    """Write characters or a force to a file. Everyone, as JSON, has the forces, scenarios and date too."""
    form = form or next((name for name, suffix in FORMATS.items() if suffix == Path(output).suffix.lower()), None)
    if scenario and form not in (None, "mul"):
        raise InputError("A scenario is exported as unit lists.", "For JSON, see 'muster list --scenarios --json'.")
    if not (form or scenario):
        raise InputError("The format is not given.", f"Add --format {'|'.join(FORMATS)}.")
    destination, contents = approved(session, Destination(output, overwrite)), read_roster(session)
    if scenario:
        made = export_sides(session, named_scenario(session, contents, scenario))
    else:
        made = export_selection(session, contents, selection, form or "")
    for path in deliver(session, made, destination):
        say(str(path))
