from collections.abc import Iterator
from typing import Any

import click

from muster.character.model.character import Character
from muster.cli import rolling
from muster.cli.commands.show_ import say_character
from muster.cli.console import progress_bar, say, say_json_list, say_table, tell, warn
from muster.cli.parameters import Named, Text, pass_session
from muster.dice import Dice
from muster.errors import InputError
from muster.exchange.reports import character_report
from muster.forces.npc import MOST_NPCS, Recruiter
from muster.forces.request import NpcRequest, find_design
from muster.session.npcs import NpcBatch
from muster.session.session import Session

_TARGET = click.IntRange(0, 12)


@click.command()
@click.option("-n", "count", type=click.IntRange(1, MOST_NPCS), default=1, metavar="N", help="How many.")
@click.option("--school", type=Named("school"))
@click.option("--mos", type=Named("MOS"))
@rolling.rolling_options
@click.option("--tag", "tags", type=Text(), multiple=True)
@click.option("--name", type=Text(), help="For one particular NPC.")
@click.option("--rank", type=Named("rank"))
@click.option("--mech", metavar="DESIGN", help="A 'Mech, battlesuit or WarShip.")
@click.option("--gunnery", type=_TARGET, metavar="TARGET")
@click.option("--piloting", type=_TARGET, metavar="TARGET")
@pass_session
def command(session: Session, /, count: int, **options: Any) -> None:
    if options["name"] and count > 1:
        raise InputError("--name is for one NPC.", "Leave out the name, or -n.")
    request = NpcRequest(
        **{key: options[key] for key in ("regiment", "school", "mos", "experience", "gunnery", "piloting")},
        weight_class=options["weight"],
        name=options["name"] or "",
        rank=options["rank"] or "",
        mech=options["mech"] and find_design(options["mech"], session.rules),
        tags=tuple(dict.fromkeys(options["tags"])),
    )
    recruiter = Recruiter(session.rules, Dice(options["seed"]))
    batch = NpcBatch(session, saving=not options["no_save"])
    with progress_bar("Rolling") as progress:
        batch.recruit(recruiter, request, count, progress)
    if request.weight_class and next(batch.characters()).mech not in session.rules.mechs:
        warn(f"The {request.weight_class} weight class is on record, but this MOS is given no 'Mech.")
    for remark in recruiter.remarks:
        warn(remark)
    if options["pdf"]:
        rolling.print_pdf(session, list(batch.characters()), options)
    batch.store()
    _report(batch.characters(), count, options["as_json"])
    (tell if options["as_json"] else say)(f"Seed {recruiter.dice.seed}.{' Not saved.' * options['no_save']}")


def _report(npcs: Iterator[Character], count: int, as_json: bool) -> None:
    if as_json:
        say_json_list(map(character_report, npcs))
    elif count == 1:
        say_character(next(npcs))
    else:
        rows = [(*rolling.pilot_row(npc), npc.posting.regiment or "") for npc in npcs]
        say_table((*rolling.PILOT_HEADINGS, "Regiment"), rows)
