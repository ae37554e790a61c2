from collections.abc import Iterator
from typing import Any

import click

from muster.character.model.character import Character
from muster.cli import rolling
from muster.cli.commands.show_ import say_character
from muster.cli.console import progress_bar, say, say_json_list, say_table, tell, warn
from muster.cli.parameters import Named, OneOf, Text, pass_session
from muster.dice import Dice
from muster.exchange.reports import character_report
from muster.forces.npc import MOST_NPCS
from muster.forces.request import NpcRequest, find_design
from muster.rules.schema import DEFAULT_FACTION
from muster.session.npcs import RolledNpcs, roll_npcs
from muster.session.session import Session

_TARGET = click.IntRange(0, 12)
_AS_GIVEN = ("role", "race", "regiment", "school", "mos", "experience", "gunnery", "piloting", "tags")


@click.command()
@click.option("-n", "count", type=click.IntRange(1, MOST_NPCS), default=1, metavar="N", help="How many.")
@click.option("--role", type=Named("role"), help="Someone who is no pilot. See 'muster rules role'.")
@rolling.faction_option
@click.option("--race", type=Named("race"), help="Such as Elemental, for a Clan.")
@click.option("--school", type=Named("school"))
@click.option("--mos", type=Named("MOS"))
@rolling.rolling_options
@click.option("--tag", "tags", type=Text(), multiple=True)
@click.option("--name", type=Text(), help="For one particular NPC.")
@click.option("--people", type=Text(), help="Whose names to draw on, such as japanese, arkab or rasalhagian.")
@click.option("--gender", type=OneOf(["female", "male"]))
@click.option("--rank", type=Text(), metavar="RANK")
@click.option("--mech", metavar="DESIGN", help="A 'Mech, battlesuit or WarShip.")
@click.option("--gunnery", type=_TARGET, metavar="TARGET")
@click.option("--piloting", type=_TARGET, metavar="TARGET")
@pass_session
def command(session: Session, /, count: int, **options: Any) -> None:
    faction = options["faction"] or DEFAULT_FACTION
    request = NpcRequest(
        **{key: options[key] for key in _AS_GIVEN},
        name=options["name"] or "",
        people=options["people"] or "",
        gender=options["gender"] or "",
        faction=faction,
        weight_class=options["weight"],
        rank=session.rules.faction(faction).rank_names.require(options["rank"]) if options["rank"] else "",
        mech=find_design(options["mech"], session.rules, faction) if options["mech"] else None,
    )
    printer = rolling.printer(session, options)

    def print_pdf(npcs: RolledNpcs) -> None:
        if printer:
            printer(list(npcs.characters()))

    dice, save = Dice(options["seed"]), not options["no_save"]
    with progress_bar("Rolling") as progress:
        rolled = roll_npcs(session, request, count, dice, progress, save=save, before_saving=print_pdf)
    for remark in rolled.remarks:
        warn(remark)
    ending = f"Seed {rolled.seed}." if save else f"Seed {rolled.seed}. Not saved."
    if options["as_json"]:
        say_json_list(map(character_report, rolled.characters()))
        tell(ending)
    else:
        _say_npcs(rolled.characters(), count)
        say(ending)


def _say_npcs(npcs: Iterator[Character], count: int) -> None:
    if count == 1:
        say_character(next(npcs))
    else:
        rows = [(*rolling.pilot_row(npc), npc.posting.regiment or "") for npc in npcs]
        say_table((*rolling.PILOT_HEADINGS, "Regiment"), rows)
