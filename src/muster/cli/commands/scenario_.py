from typing import Any

import click

from muster.cli import rolling
from muster.cli.console import progress_bar, say, say_json, tell
from muster.cli.parameters import Named, OneOf, Percentage, pass_session
from muster.dice import Dice
from muster.errors import InputError
from muster.exchange.reports import scenario_report
from muster.forces.initiative import battle_rules
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import MIXED, Scenario, briefing_lines
from muster.forces.staging import ScenarioRequest
from muster.rules.schema import TERRAINS
from muster.session.scenarios import add_rolled
from muster.session.session import Session
from muster.session.subjects import named_force

_FOR_ROLLED_SIDES = ("size", "name", "regiment", "rating", "experience", "weight", "enemy", "balance")


@click.command()
@click.option("--type", "kind", type=Named("scenario type"), metavar="TYPE")
@click.option("--terrain", type=OneOf([*TERRAINS, MIXED]), help="Mixed uses the Random Mapsheet Tables.")
@click.option("--attacker", metavar="FORCE", help="A stored force.")
@click.option("--defender", metavar="FORCE", help="A stored force.")
@click.option("--enemy", type=Named("faction"), help="The faction of the side that is rolled; of two, the attacker's.")
@click.option(
    "--balance",
    type=Percentage(),
    help="That side's Battle Value as a share of the other's, within 5%. 100 is an even fight.",
)
@click.option("--size", type=rolling.size_type, help="Of the smaller side; by default a lance.")
@rolling.force_options
@pass_session
def command(session: Session, /, **options: Any) -> None:
    """Roll a scenario's type, mapsheets and forces, and store it.

    The force options are for each side that is rolled. Against a stored force, the other is rolled to match.
    --pdf is the gamemaster's briefing; 'muster sheet --scenario ID --players' is the players'.
    """
    attacker, defender = (
        named_force(session, session.roster.read(), options[side]) if options[side] else None
        for side in ("attacker", "defender")
    )
    _refuse_what_cannot_apply(options, [side for side in (attacker, defender) if side])
    request = ScenarioRequest(
        rolling.force_request(options),
        type=options["kind"],
        terrain=options["terrain"],
        attacker=attacker,
        defender=defender,
        night=options["night"],
        enemy=options["enemy"],
        balance=options["balance"],
    )
    dice, printer = Dice(options["seed"]), rolling.printer(session, options, "roster")
    with progress_bar("Rolling") as progress:
        scenario = add_rolled(session, request, dice, progress, save=not options["no_save"], before_saving=printer)
    for remark in scenario.remarks:
        tell(remark)
    if options["as_json"]:
        say_json(scenario_report(scenario))
        tell(f"Seed {scenario.seed}.")
        return
    _say_scenario(scenario)
    if not options["no_save"]:
        players = "--players" if scenario.players_side else "--players --side attacker (or defender)"
        say(f"\nStored as {scenario.id}. For the players' briefing: muster sheet --scenario {scenario.id} {players}")


def _refuse_what_cannot_apply(options: dict[str, Any], stored: list[OrderOfBattle]) -> None:
    given = [key for key in _FOR_ROLLED_SIDES if options[key]]
    if len(stored) == 2 and given:
        raise InputError(f"Both sides are stored forces, so --{given[0]} has nothing to apply to.", "Leave it out.")
    if stored and options["size"] not in (None, stored[0].size):
        raise InputError(
            f"The stored force is a {stored[0].size}, and sets the size of the other.", "Leave out --size."
        )


def _say_scenario(scenario: Scenario) -> None:
    say("\n".join(briefing_lines(scenario)))
    for side, order in scenario.sides.items():
        say(f"\n{side.upper()}")
        rolling.say_force(order)
        for line in battle_rules(order):
            say(f"- {line}")
