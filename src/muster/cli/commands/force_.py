from typing import Any

import click

from muster.cli import rolling
from muster.cli.console import progress_bar, say_json, tell, warn
from muster.cli.parameters import OneOf, pass_session
from muster.dice import Dice
from muster.exchange.reports import force_report
from muster.forces.generation import roll_force
from muster.forces.npc import Recruiter
from muster.roster.listing import force_entries
from muster.rules.schema import TERRAINS
from muster.session.forces import add_force, with_free_ids
from muster.session.session import Session


@click.command()
@click.option("--size", required=True, type=rolling.size_type)
@click.option("--terrain", type=OneOf(TERRAINS), help="Show the Initiative modifier for this ground.")
@rolling.force_options
@pass_session
def command(session: Session, /, **options: Any) -> None:
    recruiter = Recruiter(session.rules, Dice(options["seed"]))
    with progress_bar("Rolling") as progress:
        order = roll_force(rolling.force_request(options), recruiter, progress)
    if not options["no_save"]:
        order = with_free_ids(session.roster.read(), order)
    if options["pdf"]:
        rolling.print_pdf(session, order, options)
    if not options["no_save"]:
        with session.roster.transaction() as contents:
            if any(force.name == order.force.name for force in force_entries(contents)):
                warn(f"Another force is called {order.force.name}. Give this one's id to other commands, or rename it.")
            order = add_force(contents, order)
    if options["as_json"]:
        say_json(force_report(order))
        tell(f"Seed {order.force.seed}.")
    else:
        rolling.say_force(order, options["terrain"], night=options["night"])
