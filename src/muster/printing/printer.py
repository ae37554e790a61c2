"""Whole PDFs: for characters, a force, a scenario, a design, or nobody."""

from collections.abc import Sequence

from muster.character import figures
from muster.character.evaluation.service import MECH_GUNNERY
from muster.character.model.character import Character
from muster.errors import InputError
from muster.exchange.writing import as_toml, character_tables, force_tables
from muster.files import FreeNames
from muster.forces.briefing import Briefing
from muster.forces.order import OrderOfBattle, active
from muster.forces.progress import Progress, unwatched
from muster.printing.banners import shared_banner
from muster.printing.briefing import print_briefing
from muster.printing.cards import print_cards
from muster.printing.cast import print_cast
from muster.printing.combat_reference import print_combat_reference
from muster.printing.document import Document
from muster.printing.job import PrintOptions, Printout
from muster.printing.machines.suit_sheet import print_suit_sheet
from muster.printing.roster import print_force, print_list
from muster.printing.sheet import print_sheet
from muster.rules.book import Rules
from muster.rules.lookup import listed
from muster.styles.style import Style

Subject = Sequence[Character] | OrderOfBattle | Briefing
_MOST_NAMED = 6


def title_of(subject: Subject) -> str:
    if isinstance(subject, Briefing):
        return f"{subject.type}, for the players" if subject.is_for_players else subject.type
    if isinstance(subject, OrderOfBattle):
        return subject.force.name
    return subject[0].build.name if len(subject) == 1 else f"{len(subject)} characters"


def blank_pdf(rules: Rules, options: PrintOptions) -> Printout:
    document = Document("Blank sheet", options)
    if options.layout != "mech":
        print_sheet(document, rules, None)
    if options.layout == "mech" or options.mech_sheet:
        _print_machine(document, rules, "", None)
    return _finish(document, rules, [])


def design_pdf(rules: Rules, typed: str, options: PrintOptions) -> Printout:
    """The record sheet of a 'Mech or a battlesuit, with no pilot."""
    name = design_name(rules, typed)
    document = Document(name, options)
    _print_machine(document, rules, name, None)
    return _finish(document, rules, [])


def design_name(rules: Rules, typed: str) -> str:
    machine = rules.index("machine").exact(typed)
    return machine if machine and machine in rules.suits else rules.mechs.named(typed)


def pdf_of(subject: Subject, options: PrintOptions, style: Style, progress: Progress = unwatched) -> Printout:
    """As sheets, a force is its roster and then its pilots; a scenario has its briefing before those."""
    document = Document(title_of(subject), options)
    forces, is_for_players = _forces(subject), isinstance(subject, Briefing) and subject.is_for_players
    everyone = list(subject) if isinstance(subject, Sequence) else []
    for order in forces.values():
        everyone += order.everyone()
    characters = everyone
    if forces and options.layout not in ("sheet", "roster"):
        _left_out(document, [each for each in characters if each.status != "active"], "as no longer active")
        characters = active(characters)

    if options.layout == "mech":
        _print_machines(document, characters, progress)
    elif options.layout == "cards" and characters:
        print_cards(document, characters, style)
    elif options.layout == "cast" and characters:
        print_cast(document, characters)
    else:
        if isinstance(subject, Briefing):
            print_briefing(document, subject)
        for side, order in forces.items():
            print_force(document, order, style, side)
        if options.layout == "sheet":
            _print_sheets(document, characters, progress, is_for_players=is_for_players)
        elif not forces:
            print_list(document, characters, style)
    if not is_for_players:
        _attach(document, subject, everyone)
    return _finish(document, (characters[0] if isinstance(subject, Sequence) else subject).rules, characters)


def _forces(subject: Subject) -> dict[str, OrderOfBattle]:
    if isinstance(subject, Briefing):
        return {str(side): order for side, order in subject.sides.items()}
    return {"": subject} if isinstance(subject, OrderOfBattle) else {}


def _finish(document: Document, rules: Rules, characters: Sequence[Character]) -> Printout:
    if document.options.combat_reference:
        print_combat_reference(document, rules, shared_banner(characters))
    return document.finish()


def _has_record_sheet(character: Character) -> bool:
    """A 'Mech that the rules lack has one too, of blanks."""
    design, rules = character.mech, character.rules
    if not design or design in rules.ships:
        return False
    return design in rules.suits or figures.pilot_skills(character).gunnery_skill == MECH_GUNNERY


def _print_machine(document: Document, rules: Rules, design: str, pilot: Character | None) -> None:
    from muster.printing.machines.mech_sheet import print_mech_sheet  # Most printing needs none of its drawings.

    if design in rules.suits:
        print_suit_sheet(document, rules, design, pilot)
    else:
        print_mech_sheet(document, rules, design, pilot)


def _print_machines(document: Document, characters: Sequence[Character], progress: Progress) -> None:
    pilots = [character for character in characters if _has_record_sheet(character)]
    if not pilots:
        raise InputError("Nobody here has a 'Mech or a battlesuit.", "Choose another layout, or give them one.")
    for number, pilot in enumerate(pilots, 1):
        _print_machine(document, pilot.rules, pilot.mech or "", pilot)
        progress(number, len(pilots))
    _left_out(document, [each for each in characters if not _has_record_sheet(each)], "with no 'Mech or battlesuit")


def _left_out(document: Document, characters: Sequence[Character], why: str) -> None:
    names = [figures.full_name(character) for character in characters]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = ["others"]
    if names:
        document.warnings.append(f"Left out, {why}: {listed(names, 'and')}.")


def _print_sheets(
    document: Document, characters: Sequence[Character], progress: Progress, *, is_for_players: bool
) -> None:
    for number, character in enumerate(characters, 1):
        has_log = character.build.kind == "pc" or not is_for_players
        print_sheet(
            document, character.rules, character, with_service_record=document.options.service_record and has_log
        )
        if document.options.mech_sheet and _has_record_sheet(character):
            _print_machine(document, character.rules, character.mech or "", character)
        progress(number, len(characters))


def _attach(document: Document, subject: Subject, everyone: Sequence[Character]) -> None:
    """A file holds more than the page shows, so an NPC's is attached only when that is asked for."""
    options, names = document.options, FreeNames()
    characters = everyone if options.attach else []
    if options.attach is None and options.layout == "sheet":
        characters = [each for each in everyone if each.build.kind == "pc"]
    if characters and len(characters) == len(everyone):  # A force's file is of no use without all its pilots.
        if isinstance(subject, Briefing) and subject.record:
            document.attach(names.claim(subject.type, ".toml"), as_toml(subject.record.tables()))
        for order in _forces(subject).values():
            document.attach(names.claim(order.force.name, ".toml"), as_toml(force_tables(order, with_pilots=False)))
    for character in {each.build.id or figures.full_name(each): each for each in characters}.values():
        document.attach(names.claim(character.build.name, ".toml"), as_toml(character_tables(character)))
        if portrait := document.options.portrait(character.build.portrait):
            document.attach(character.build.portrait, portrait)
