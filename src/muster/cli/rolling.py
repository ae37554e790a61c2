"""The commands that roll NPCs and forces. An option fills the request's field of the same name."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import click

from muster.cli.console import (
    approved,
    deliver,
    progress_bar,
    read_roster,
    say,
    say_character,
    say_json,
    say_json_list,
    say_table,
    tell,
    warn,
)
from muster.cli.parameters import F, Named, OneOf, Text, as_json, attach, overwrite, pass_session
from muster.dice import Dice
from muster.errors import InputError
from muster.exchange.reports import character_report, force_report
from muster.forces.force import SIZES
from muster.forces.order import OrderOfBattle
from muster.forces.requests import MOST_NPCS, ForceRequest, NpcRequest
from muster.printing.request import PAPERS, Paper, PrintRequest
from muster.roster.finding import Selection, select
from muster.rules.schema.base import ARMS, EXPERIENCES, RATINGS, TERRAINS, WEIGHT_CLASSES, Terrain
from muster.session.forces import add_force, make_party
from muster.session.npcs import RolledNpcs, roll_npcs
from muster.session.printouts import destination_of, make_pdf
from muster.session.session import Session
from muster.session.subjects import Subject
from muster.sheet.character import CharacterSheet, character_sheet
from muster.sheet.force import ForceSheet, force_sheet
from muster.text import joined

_TARGET = click.IntRange(0, 12)
_PILOT_HEADINGS = ("Name", "Callsign", "Age", "G/P", "Machine", "BV", "School", "Status", "Id")


def _all_of(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


faction_option = click.option(
    "--faction",
    type=Named(lambda rules: rules.factions, "faction"),
    help="By default the Combine. See 'muster rules faction'.",
)

rolling_options = _all_of(
    click.option("--regiment", type=Named(lambda rules: rules.regiments, "regiment")),
    click.option("--experience", type=OneOf(EXPERIENCES), help="For the Random Skills Table."),
    click.option("--weight", "weight_class", type=OneOf(WEIGHT_CLASSES)),
    click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="The same seed gives the same result."),
    click.option("--no-save", is_flag=True, help="Store nothing."),
    as_json,
    click.option("--pdf", type=click.Path(), metavar="FILE", help="Print to this file too."),
    click.option("--paper", type=OneOf(PAPERS), help="For --pdf."),
    attach,
    overwrite,
)

force_options = _all_of(
    click.option("--name", type=Text()),
    click.option("--rating", type=OneOf(RATINGS), help="Equipment rating: by default the regiment's, or rolled."),
    click.option(
        "--arm", type=OneOf(ARMS), multiple=True, help="By default mech. Repeat it to share the lances among several."
    ),
    click.option("--night", is_flag=True, help="Fought at night, which bears on Initiative."),
    rolling_options,
)

size_type = OneOf(SIZES)


class Delivery(NamedTuple):
    """The options that say what becomes of whatever is rolled."""

    no_save: bool
    as_json: bool
    pdf: str | None
    paper: Paper | None
    attach: bool | None
    overwrite: bool

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> Self:
        return cls(*(options.pop(key) for key in cls._fields))

    def printer(self, session: Session) -> Callable[[Subject], None] | None:
        """What --pdf asks for, if anything. Call this before rolling, since it may refuse the file."""
        if not self.pdf:
            return None
        request = PrintRequest(output=self.pdf, overwrite=self.overwrite, paper=self.paper, attach=self.attach)
        destination = approved(session, destination_of(session, request))

        def print_pdf(subject: Subject) -> None:
            with progress_bar("Printing") as progress:
                made = make_pdf(session, request, subject, progress)
            for path in deliver(session, made, destination):
                tell(f"Wrote {path}")

        return print_pdf


@click.command()
@click.option("-n", "count", type=click.IntRange(1, MOST_NPCS), default=1, metavar="N", help="How many.")
@click.option(
    "--role", type=Named(lambda rules: rules.roles, "role"), help="Someone who is no pilot. See 'muster rules role'."
)
@faction_option
@click.option("--race", type=Named(lambda rules: rules.races, "race"), help="Such as Elemental, for a Clan.")
@click.option("--school", type=Named(lambda rules: rules.schools, "school"))
@click.option("--mos", type=Named(lambda rules: rules.mos, "MOS"))
@rolling_options
@click.option("--tag", "tags", type=Text(), multiple=True)
@click.option("--name", type=Text(), help="For one particular NPC.")
@click.option("--people", type=Text(), help="Whose names to draw on, such as japanese, arkab or rasalhagian.")
@click.option("--gender", type=OneOf(["female", "male"]))
@click.option("--rank", type=Text(), metavar="RANK")
@click.option("--mech", metavar="DESIGN", help="A 'Mech, vehicle, fighter, battlesuit or WarShip.")
@click.option("--gunnery", type=_TARGET, metavar="TARGET")
@click.option("--piloting", type=_TARGET, metavar="TARGET")
@pass_session
def npc_command(session: Session, /, **options: Any) -> None:
    delivery = Delivery.taken_from(options)
    request, printer = NpcRequest.read(options, session.rules), delivery.printer(session)

    def print_pdf(npcs: RolledNpcs) -> None:
        if printer:
            printer(list(npcs.characters()))

    with progress_bar("Rolling") as progress:
        rolled = roll_npcs(session, request, progress, save=not delivery.no_save, before_saving=print_pdf)
    for remark in rolled.remarks:
        warn(remark)
    if delivery.as_json:
        say_json_list(map(character_report, rolled.characters()))
    elif request.count == 1:
        say_character(next(rolled.characters()))
    else:
        rows = [(*_pilot_row(npc), npc.regiment or "") for npc in map(character_sheet, rolled.characters())]
        say_table((*_PILOT_HEADINGS, "Regiment"), rows)
    (tell if delivery.as_json else say)(f"Seed {rolled.seed}.{' Not saved.' if delivery.no_save else ''}")


@click.command()
@click.option("--size", type=size_type, help="Stars and above are the Clans'.")
@faction_option
@click.option("--elementals", is_flag=True, help="A Clan's Elementals: the same as --arm suit.")
@click.option("--pilot", "pilots", metavar="WHO", multiple=True, help="A stored character. Repeat it for a party.")
@click.option("--fill", is_flag=True, help="With --pilot: roll the rest of their lance, and of any squad.")
@click.option("--terrain", type=OneOf(TERRAINS), help="Show the Initiative modifier for this ground.")
@force_options
@pass_session
def force_command(
    session: Session, /, pilots: tuple[str, ...], fill: bool, terrain: Terrain | None, night: bool, **options: Any
) -> None:
    """Roll a force of some --size, or form one of stored characters with --name and --pilot."""
    delivery = Delivery.taken_from(options)
    request = ForceRequest.read(options, session.rules)
    order = _party(session, request, pilots, fill, delivery) if pilots else _rolled(session, request, fill, delivery)
    for remark in order.remarks:
        warn(remark)
    if delivery.as_json:
        say_json(force_report(order))
        if not pilots:
            tell(f"Seed {order.force.seed}.")
        return
    force = force_sheet(order)
    say_force(force)
    if force.regiment:
        conditions = joined("Initiative", terrain and f"in {terrain} terrain", night and "at night", by=" ")
        say(f"\n{conditions}: {force.initiative[terrain, night]}")
        say_battle_rules(force)


def _rolled(session: Session, request: ForceRequest, fill: bool, delivery: Delivery) -> OrderOfBattle:
    if fill:
        raise InputError("--fill is for a party.", "Name its members with --pilot.")
    if not request.size:
        raise InputError("Neither a size nor a pilot is given.", "Add --size, or --pilot for each of a party.")
    printer = delivery.printer(session)
    with progress_bar("Rolling") as progress:
        return add_force(session, request, progress, save=not delivery.no_save, before_saving=printer)


def _party(
    session: Session, request: ForceRequest, who: tuple[str, ...], fill: bool, delivery: Delivery
) -> OrderOfBattle:
    for key, value in request:
        if value and key in request.model_fields_set - {"name", "size", "seed"}:
            option = key.removesuffix("_class")
            raise InputError(f"A party is what its pilots are, so --{option} has nothing to apply to.", "Leave it out.")
    if not request.name:
        raise InputError("The party has no name.", "Add --name.")
    if request.size:
        warn("A party's size is that of its pilots, so --size is not used. --fill rolls the rest of their lance.")
    keys = [entry.id for entry in select(read_roster(session), Selection(who), to_change=True)]
    dice, printer = Dice(request.seed) if fill else None, delivery.printer(session)
    return make_party(session, request.name, keys, dice, save=not delivery.no_save, before_saving=printer)


def _pilot_row(sheet: CharacterSheet) -> tuple[str, ...]:
    skills = "" if sheet.is_noncombatant else str(sheet.pilot)
    who = (sheet.full_name, sheet.callsign, sheet.detail("age"))
    return *who, skills, sheet.machine_name, sheet.battle_value_text, sheet.school, sheet.fate, sheet.id


def say_force(force: ForceSheet) -> None:
    say(f"{force.name} ({force.id})\n{', '.join(force.facts)}\n")
    vacancy = ("(vacant)", *[""] * (len(_PILOT_HEADINGS) - 1))
    rows = []
    for lance in force.lances:
        weight = joined(lance.weight_class, f"{lance.tons} tons") if lance.tons.amount else ""
        captions = iter([lance.name, *(f"  {fact}" for fact in (weight, *reversed(lance.units_above)) if fact)])
        rows += [(next(captions, ""), *(_pilot_row(seat.pilot) if seat.pilot else vacancy)) for seat in lance.seats]
    say_table(("Unit", *_PILOT_HEADINGS), rows)


def say_battle_rules(force: ForceSheet) -> None:
    for line in force.battle_rules:
        say(f"- {line}")
