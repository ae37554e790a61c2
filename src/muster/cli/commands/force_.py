from typing import Any

import click

from muster.cli import rolling
from muster.cli.console import progress_bar, read_roster, say, say_json, tell, warn
from muster.cli.parameters import OneOf, pass_session
from muster.dice import Dice
from muster.errors import InputError
from muster.exchange.reports import force_report
from muster.forces.initiative import battle_rules, initiative
from muster.forces.order import OrderOfBattle
from muster.roster.finding import Selection, select
from muster.rules.schema import TERRAINS, Terrain
from muster.session import forces
from muster.session.session import Session

_FOR_ROLLED_FORCES = ("faction", "elementals", "regiment", "rating", "experience", "weight")


@click.command()
@click.option("--size", type=rolling.size_type, help="Stars and above are the Clans'.")
@rolling.faction_option
@click.option("--elementals", is_flag=True, help="A Clan's Elementals, in place of MechWarriors.")
@click.option("--pilot", "pilots", metavar="WHO", multiple=True, help="A stored character. Repeat it for a party.")
@click.option("--fill", is_flag=True, help="With --pilot: roll the rest of their lance.")
@click.option("--terrain", type=OneOf(TERRAINS), help="Show the Initiative modifier for this ground.")
@rolling.force_options
@pass_session
def command(session: Session, /, **options: Any) -> None:
    """Roll a force of some --size, or form one of stored characters with --name and --pilot."""
    order = _party(session, options) if options["pilots"] else _rolled(session, options)
    for remark in order.remarks:
        warn(remark)
    if options["as_json"]:
        say_json(force_report(order))
        if not options["pilots"]:
            tell(f"Seed {order.force.seed}.")
        return
    rolling.say_force(order)
    if order.force.regiment:
        _say_initiative(order, options["terrain"], night=options["night"])


def _rolled(session: Session, options: dict[str, Any]) -> OrderOfBattle:
    if options["fill"]:
        raise InputError("--fill is for a party.", "Name its members with --pilot.")
    if not options["size"]:
        raise InputError("Neither a size nor a pilot is given.", "Add --size, or --pilot for each of a party.")
    request, dice, printer = rolling.force_request(options), Dice(options["seed"]), rolling.printer(session, options)
    with progress_bar("Rolling") as progress:
        return forces.add_rolled(session, request, dice, progress, save=not options["no_save"], before_saving=printer)


def _party(session: Session, options: dict[str, Any]) -> OrderOfBattle:
    for key in _FOR_ROLLED_FORCES:
        if options[key]:
            raise InputError(f"A party is what its pilots are, so --{key} has nothing to apply to.", "Leave it out.")
    if not options["name"]:
        raise InputError("The party has no name.", "Add --name.")
    if options["size"]:
        warn("A party's size is that of its pilots, so --size is not used. --fill rolls the rest of their lance.")
    keys = [entry.id for entry in select(read_roster(session), Selection(options["pilots"]), to_change=True)]
    dice, printer = Dice(options["seed"]) if options["fill"] else None, rolling.printer(session, options)
    return forces.make_party(session, options["name"], keys, dice, save=not options["no_save"], before_saving=printer)


def _say_initiative(order: OrderOfBattle, terrain: Terrain | None, *, night: bool) -> None:
    where = f" in {terrain} terrain" if terrain else ""
    when = " at night" if night else ""
    say(f"\nInitiative{where}{when}: {initiative(order, terrain, night=night)}")
    for line in battle_rules(order):
        say(f"- {line}")
