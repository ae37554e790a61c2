"""What the commands that roll NPCs and forces share."""

from collections.abc import Callable
from typing import Any

import click

from muster.character import figures
from muster.character.model.character import Character
from muster.cli.console import progress_bar, say, say_table, tell
from muster.cli.delivery import approved, deliver
from muster.cli.parameters import F, Named, OneOf, Text, as_json, attach, overwrite
from muster.forces.force import Lance
from muster.forces.generation import ForceRequest
from muster.forces.order import OrderOfBattle, describe_tonnage, tonnage
from muster.forces.units import SIZES
from muster.printing.job import PAPERS, Layout
from muster.rules.schema import DEFAULT_FACTION, EXPERIENCES, RATINGS, WEIGHT_CLASSES
from muster.session.destination import Destination
from muster.session.printouts import pdf_of, print_options
from muster.session.session import Session
from muster.session.subjects import Subject
from muster.styles.style import Style


def _all_of(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


faction_option = click.option(
    "--faction", type=Named("faction"), help="By default the Combine. See 'muster rules faction'."
)
rolling_options = _all_of(
    click.option("--regiment", type=Named("regiment")),
    click.option("--experience", type=OneOf(EXPERIENCES), help="For the Random Skills Table."),
    click.option("--weight", type=OneOf(WEIGHT_CLASSES)),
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
    click.option("--night", is_flag=True, help="Fought at night, which bears on Initiative."),
    rolling_options,
)
size_type = OneOf(SIZES)


def force_request(options: dict[str, Any]) -> ForceRequest:
    return ForceRequest(
        size=options["size"] or "lance",
        name=options["name"] or "",
        faction=options.get("faction") or DEFAULT_FACTION,
        regiment=options["regiment"],
        rating=options["rating"],
        experience=options["experience"],
        weight_class=options["weight"],
        elementals=options.get("elementals", False),
    )


def printer(session: Session, options: dict[str, Any], layout: Layout = "sheet") -> Callable[[Subject], None] | None:
    """What --pdf asks for, if anything. Call this before rolling, since it may refuse the file."""
    if not options["pdf"]:
        return None
    chosen = print_options(session, paper=options["paper"], attach=options["attach"], layout=layout)
    destination = approved(session, Destination(options["pdf"], options["overwrite"], [chosen.font]))

    def print_pdf(subject: Subject) -> None:
        with progress_bar("Printing") as progress:
            made = pdf_of(subject, chosen, Style(), progress)
        for path in deliver(session, made, destination):
            tell(f"Wrote {path}")

    return print_pdf


PILOT_HEADINGS = ("Name", "Callsign", "Age", "G/P", "Machine", "BV", "School", "Status", "Id")


def pilot_row(character: Character) -> tuple[str, ...]:
    battle_value = figures.battle_value(character)
    return (
        figures.full_name(character),
        character.build.callsign,
        str(character.age or ""),
        "" if character.build.role else str(figures.pilot_skills(character)),
        character.mech or "",
        f"{battle_value:,}" if battle_value else "",
        character.course.school.label if character.course else "",
        "" if character.status == "active" else character.status,
        character.build.id,
    )


def say_force(order: OrderOfBattle) -> None:
    say(f"{order.force.name} ({order.force.id})\n{order.facts().replace(' · ', ', ')}\n")
    vacancy = ("(vacant)", *[""] * (len(PILOT_HEADINGS) - 1))
    rows = []
    for lance in order.force.lances:
        captions = iter(_captions(order, lance))
        for seat in lance.seats:
            pilot = order.pilots.get(seat.pilot)
            rows.append((next(captions, ""), *(pilot_row(pilot) if pilot else vacancy)))
    say_table(("Unit", *PILOT_HEADINGS), rows)


def _captions(order: OrderOfBattle, lance: Lance) -> list[str]:
    pilots = order.in_lance(lance)
    weight = f"{order.weight_of(lance)}, {describe_tonnage(pilots)} tons" if tonnage(pilots) else ""
    return [lance.name, *(f"  {fact}" for fact in (weight, *reversed(order.units_above(lance))) if fact)]
