"""Whole PDFs: for characters, a force, a scenario, or nobody."""

from collections.abc import Sequence

from muster.character.figures import full_name
from muster.character.model.character import Character
from muster.exchange.writing import as_toml, character_tables, force_tables
from muster.files import FreeNames
from muster.forces.force import OrderOfBattle
from muster.forces.generation import Progress, unwatched
from muster.forces.scenario import Scenario
from muster.printing.briefing import print_briefing
from muster.printing.cards import print_cards
from muster.printing.document import Document
from muster.printing.job import PrintOptions, Printout
from muster.printing.roster import print_force, print_list
from muster.printing.sheet import print_sheet
from muster.rules.book import Rules
from muster.styles.style import Style

Subject = Sequence[Character] | OrderOfBattle | Scenario


def title_of(subject: Subject) -> str:
    if isinstance(subject, Scenario):
        return subject.type
    if isinstance(subject, OrderOfBattle):
        return subject.force.name
    return subject[0].build.name if len(subject) == 1 else f"{len(subject)} characters"


def blank_pdf(rules: Rules, options: PrintOptions) -> Printout:
    document = Document("Blank sheet", options)
    print_sheet(document, rules, None)
    return document.finish()


def pdf_of(subject: Subject, options: PrintOptions, style: Style, progress: Progress = unwatched) -> Printout:
    """As sheets, a force is its roster and then its pilots; a scenario has its briefing before those."""
    document = Document(title_of(subject), options)
    forces: dict[str, OrderOfBattle] = {}
    if isinstance(subject, Scenario):
        forces = {"Attacker": subject.attacker, "Defender": subject.defender}
    elif isinstance(subject, OrderOfBattle):
        forces = {"": subject}
    characters = subject if isinstance(subject, Sequence) else [p for each in forces.values() for p in each.everyone()]

    if options.layout == "cards" and characters:
        print_cards(document, characters, style)
        return document.finish()
    if isinstance(subject, Scenario):
        print_briefing(document, subject)
    for role, order in forces.items():
        print_force(document, order, style, role)
    if options.layout == "roster" and not forces:
        print_list(document, characters, style)
    if options.layout == "sheet":
        for number, character in enumerate(characters, 1):
            print_sheet(document, character.rules, character)
            progress(number, len(characters))
        if options.attach:
            _attach(document, characters, list(forces.values()))
    return document.finish()


def _attach(document: Document, characters: Sequence[Character], forces: list[OrderOfBattle]) -> None:
    names = FreeNames()
    for order in forces:
        document.attach(names.claim(order.force.name, ".toml"), as_toml(force_tables(order, with_pilots=False)))
    for character in {each.build.id or full_name(each): each for each in characters}.values():
        document.attach(names.claim(character.build.name, ".toml"), as_toml(character_tables(character)))
        if portrait := document.options.portrait(character.build.portrait):
            document.attach(character.build.portrait, portrait)
