"""What the commands that roll NPCs and forces share."""

from collections.abc import Callable
from typing import Any

import click

from muster.character import figures
from muster.character.model.character import Character
from muster.cli.console import progress_bar, say, say_table, tell, warn
from muster.cli.parameters import F, Named, OneOf, Text, as_json
from muster.forces.force import LANCES, SIZES, OrderOfBattle, Place, tonnage
from muster.forces.generation import ForceRequest
from muster.forces.initiative import battle_rules, initiative
from muster.printing.job import PAPERS
from muster.rules.describe import signed
from muster.rules.schema import EXPERIENCES, RATINGS, WEIGHT_CLASSES, Terrain
from muster.session.output import write_output
from muster.session.printouts import print_options
from muster.session.session import Session


def _all_of(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


rolling_options = _all_of(
    click.option("--regiment", type=Named("regiment")),
    click.option("--experience", type=OneOf(EXPERIENCES), help="For the Random Skills Table."),
    click.option("--weight", type=OneOf(WEIGHT_CLASSES)),
    click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="The same seed gives the same result."),
    click.option("--no-save", is_flag=True, help="Store nothing."),
    as_json,
    click.option("--pdf", type=click.Path(), metavar="FILE", help="Print to this file too."),
    click.option("--paper", type=OneOf(PAPERS), help="For --pdf."),
)
force_options = _all_of(
    click.option("--name", type=Text()),
    click.option("--rating", type=OneOf(RATINGS), help="Equipment rating: by default the regiment's, or rolled."),
    click.option("--night", is_flag=True, help="Show the Initiative modifier for night."),
    rolling_options,
)
size_type = OneOf(SIZES)


def force_request(options: dict[str, Any]) -> ForceRequest:
    return ForceRequest(
        lances=LANCES[options["size"] or "lance"],
        name=options["name"] or "",
        regiment=options["regiment"],
        rating=options["rating"],
        experience=options["experience"],
        weight_class=options["weight"],
    )


def print_pdf(session: Session, subject: Any, options: dict[str, Any]) -> None:
    from muster.printing.printer import pdf_of, title_of
    from muster.styles.style import Style

    with progress_bar("Printing") as progress:
        printout = pdf_of(subject, print_options(session, paper=options["paper"]), Style(), progress)
    for warning in printout.warnings:
        warn(warning)
    tell(f"Wrote {write_output(session, options['pdf'], title_of(subject), '.pdf', printout.pdf)}")


PILOT_HEADINGS = ("Name", "Callsign", "Age", "G/P", "Machine", "School", "Id")


def pilot_row(character: Character) -> tuple[str, ...]:
    build, school = character.build, character.course.school.label if character.course else ""
    age, skills = str(character.age or ""), str(figures.pilot_skills(character))
    return figures.full_name(character), build.callsign, age, skills, character.mech or "", school, build.id


def say_force(order: OrderOfBattle, terrain: Terrain | None = None, *, night: bool = False) -> None:
    force = order.force
    say(f"{force.name} ({force.id})\n{order.facts().replace(' · ', ', ')}\n")
    rows = []
    for index, lance in enumerate(force.lances):
        captions = [lance.name, f"  {lance.weight_class}", f"  {tonnage(order.in_lance(lance))} tons"]
        if force.size in ("battalion", "regiment"):
            captions.append(f"  Bn {lance.battalion}, Co {lance.company}")
        for seat in range(len(lance.seats)):
            pilot = order.at(Place(index, seat))
            cells = pilot_row(pilot) if pilot else ("(vacant)", *[""] * (len(PILOT_HEADINGS) - 1))
            rows.append((captions[seat] if seat < len(captions) else "", *cells))
    say_table(("Lance", *PILOT_HEADINGS), rows)
    if force.regiment:
        where = f"{f' in {terrain} terrain' if terrain else ''}{' at night' * night}"
        say(f"\nInitiative{where}: {signed(initiative(order, terrain, night=night).bonus)}")
        for line in battle_rules(order):
            say(f"- {line}")
