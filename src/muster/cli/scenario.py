"""The command that prepares a game night. An option fills the request's field of the same name."""

from typing import Any

import click

from muster.character.model.character import Character
from muster.cli.console import (
    progress_bar,
    say,
    say_json,
    tell,
)
from muster.cli.parameters import Named, OneOf, Percentage, Text, pass_session
from muster.cli.rolling import Delivery, force_options, say_battle_rules, say_force, size_type
from muster.exchange.reports import scenario_report
from muster.forces.requests import ScenarioRequest
from muster.forces.scenario import MIXED
from muster.roster.finding import find
from muster.roster.listing import entries
from muster.rules.schema.base import TERRAINS
from muster.session.characters import load
from muster.session.scenarios import add_scenario
from muster.session.session import Session
from muster.session.subjects import named_force
from muster.sheet.scenario import ScenarioSheet, scenario_sheet
from muster.text import capitalised, dotted, joined


@click.command()
@click.option("--title", type=Text(), help="What it is called, by the players too.")
@click.option("--situation", type=Text(may_be_empty=True, lines=True), help="What the players are told.")
@click.option("--notes", type=Text(may_be_empty=True, lines=True), help="What only the gamemaster is.")
@click.option("--cast", metavar="WHO", multiple=True, help="Someone whom the players will meet. Repeat it.")
@click.option("--on-foot", is_flag=True, help="No forces: only the text and the cast.")
@click.option("--type", type=Named(lambda rules: rules.scenarios, "scenario type"), metavar="TYPE")
@click.option("--terrain", type=OneOf([*TERRAINS, MIXED]), help="Mixed uses the Random Mapsheet Tables.")
@click.option("--attacker", metavar="FORCE", help="A stored force.")
@click.option("--defender", metavar="FORCE", help="A stored force.")
@click.option(
    "--enemy",
    type=Named(lambda rules: rules.factions, "faction"),
    help="The faction of the side that is rolled; of two, the attacker's.",
)
@click.option(
    "--balance",
    type=Percentage(),
    help="That side's Battle Value as a share of the other's, within 5%. 100 is an even fight.",
)
@click.option(
    "--lead", metavar="WHO", help="A stored character commands that side, and the rest is rolled to the balance."
)
@click.option("--size", type=size_type, help="Of the smaller side; by default a lance.")
@force_options
@pass_session
def scenario_command(session: Session, /, **options: Any) -> None:
    """Prepare a game night: roll its type, mapsheets and forces, and store them with your words and cast.

    The force options are for each side that is rolled. Against a stored force, the other is rolled to match.
    --pdf is the gamemaster's briefing; 'muster sheet --scenario ID --layout packet' prints the whole night.
    """
    delivery = Delivery.taken_from(options)
    contents = session.roster.read()

    def person(who: str) -> Character:
        return load(session, contents, find(who, entries(contents), to_change=True).id)

    for side in ("attacker", "defender"):
        options[side] = options[side] and named_force(session, contents, options[side])
    options |= {"lead": options["lead"] and person(options["lead"]), "cast": list(map(person, options["cast"]))}
    request, printer = ScenarioRequest.read(options, session.rules), delivery.printer(session)
    with progress_bar("Rolling") as progress:
        scenario = add_scenario(session, request, progress, save=not delivery.no_save, before_saving=printer)
    for remark in scenario.remarks:
        tell(remark)
    if delivery.as_json:
        say_json(scenario_report(scenario))
        if scenario.sides:
            tell(f"Seed {scenario.seed}.")
        return
    _say_scenario(scenario_sheet(scenario))
    if not delivery.no_save:
        side = " --side attacker (or defender)" if scenario.sides and not scenario.players_side else ""
        say(f"\nStored as {scenario.id}. To print the night: muster sheet --scenario {scenario.id} --layout packet")
        say(f"For the players' packet, add --players{side}")


def _say_scenario(scenario: ScenarioSheet) -> None:
    initiative = ", ".join(f"{side.lower()} {each}" for side, each in sorted(scenario.initiative.items()))
    lines = [
        joined(scenario.heading, scenario.seed is not None and f"(seed {scenario.seed})", by=" "),
        capitalised(dotted(*scenario.facts)),
        scenario.about,
        scenario.situation and f"Situation: {scenario.situation}",
        scenario.notes and f"Notes: {scenario.notes}",
        scenario.mapsheets and f"Mapsheets: {'; '.join(scenario.mapsheets)}",
        *scenario.conditions,
        initiative and f"Initiative: {initiative}",
        *(f"Set-up: {line}" for line in scenario.setup),
        *(f"Victory: {line}" for line in scenario.victory),
        scenario.party and f"Party: {', '.join(each.full_name for each in scenario.party)}",
        *(f"Cast: {joined(each.full_name, each.notes, by='. ')}" for each in scenario.cast),
    ]
    say(joined(*lines, by="\n"))
    for side, force in sorted(scenario.sides.items()):
        say(f"\n{side.upper()}")
        say_force(force)
        say_battle_rules(force)
