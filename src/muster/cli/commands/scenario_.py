from typing import Any

import click

from muster.cli import rolling
from muster.cli.choosing import named_force
from muster.cli.console import progress_bar, say, say_json, tell, warn
from muster.cli.parameters import Named, OneOf, pass_session
from muster.dice import Dice
from muster.errors import InputError
from muster.exchange.reports import scenario_report
from muster.forces.scenario import MIXED, ScenarioRequest, briefing_lines, roll_scenario
from muster.rules.schema import TERRAINS
from muster.session.forces import add_force, with_free_ids
from muster.session.session import Session

_FOR_ROLLED_SIDES = ("size", "name", "regiment", "rating", "experience", "weight")


@click.command()
@click.option("--type", "kind", type=Named("scenario type"), metavar="TYPE")
@click.option("--terrain", type=OneOf([*TERRAINS, MIXED]), help="Mixed uses the Random Mapsheet Tables.")
@click.option("--attacker", metavar="FORCE", help="A stored force.")
@click.option("--defender", metavar="FORCE", help="A stored force.")
@click.option("--size", type=rolling.size_type, help="Of the smaller side; by default a lance.")
@rolling.force_options
@pass_session
def command(session: Session, /, **options: Any) -> None:
    """Roll a scenario's type, mapsheets and forces.

    The force options are for each side that is rolled. Against a stored force, the other is rolled to match.
    """
    stored = {
        side: named_force(session, session.roster.read(), options[side])
        for side in ("attacker", "defender")
        if options[side]
    }
    for key in _FOR_ROLLED_SIDES if len(stored) == 2 else ():
        if options[key]:
            raise InputError(f"Both sides are stored forces, so --{key} has nothing to apply to.", "Leave it out.")
    request = ScenarioRequest(rolling.force_request(options), options["kind"], options["terrain"], **stored)
    if stored and options["size"] and options["size"] != (size := next(iter(stored.values())).force.size):
        raise InputError(f"The stored force is a {size}, and sets the size of the other.", "Leave out --size.")
    with progress_bar("Rolling") as progress:
        scenario = roll_scenario(request, session.rules, Dice(options["seed"]), progress)
    if not options["no_save"]:
        roster = session.roster.read()
        scenario = scenario.with_rolled_sides(lambda order: with_free_ids(roster, order))
    if options["pdf"]:
        rolling.print_pdf(session, scenario, options)
    if not options["no_save"]:
        with session.roster.transaction() as contents:
            scenario = scenario.with_rolled_sides(lambda order: add_force(contents, order))
    for remark in scenario.remarks:
        warn(remark)
    if options["as_json"]:
        say_json(scenario_report(scenario))
        tell(f"Seed {scenario.seed}.")
        return
    say("\n".join(briefing_lines(scenario)))
    for role, order in (("Attacker", scenario.attacker), ("Defender", scenario.defender)):
        say(f"\n{role.upper()}")
        rolling.say_force(order, scenario.terrain, night=options["night"])
