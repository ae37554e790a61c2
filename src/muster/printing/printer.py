"""Whole PDFs: which pages a request gives for characters, a force, a scenario, a design, or nobody."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from muster.errors import InputError
from muster.printing.cards import print_cards, print_cast
from muster.printing.character_sheet import print_sheet
from muster.printing.combat_reference import print_combat_reference
from muster.printing.document import Document
from muster.printing.force_pages import print_briefing, print_force, print_list
from muster.printing.machines.mech_sheet import print_mech_sheet
from muster.printing.machines.suit_sheet import print_suit_sheet
from muster.printing.masthead import shared_banner
from muster.printing.request import Printout, PrintRequest
from muster.progress import Progress
from muster.rules.book import Rules
from muster.rules.machines.model import Machine, Suit
from muster.sheet.character import CharacterSheet
from muster.sheet.force import ForceSheet, PeopleSheet, ScenarioSheet
from muster.text import first_few, listed

_MOST_NAMED = 6


@dataclass(frozen=True)
class Printer:
    request: PrintRequest
    portrait: Callable[[str], bytes | None]
    progress: Progress

    def unmanned(self, rules: Rules, machine: Machine | None) -> Printout:
        """A machine's record sheet with no pilot or, with no machine, blank sheets."""
        if machine and not machine.has_record_sheet:
            raise InputError(f"A {machine.noun} has no record sheet.", "Name a 'Mech or a battlesuit.")
        document = Document(machine.name if machine else "Blank sheet", self.request, self.portrait)
        if self.request.layout != "mech":
            print_sheet(document, rules, None)
        if self.request.layout == "mech" or self.request.mech_sheet:
            _print_machine(document, machine, None)
        return self._finish(document, rules, [], {})

    def pages_of(self, subject: PeopleSheet | ForceSheet | ScenarioSheet, attachments: Mapping[str, bytes]) -> Printout:
        """Print characters, a force or a scenario.

        As sheets, a force is its roster and then its pilots; a scenario has its briefing before those.
        """
        document = Document(subject.title, self.request, self.portrait)
        layout, sheets = self.request.layout, subject.pilots
        if not isinstance(subject, PeopleSheet) and layout not in ("sheet", "roster"):
            _left_out(document, [each for each in sheets if each.fate], "as no longer active")
            sheets = [each for each in sheets if not each.fate]

        if layout == "mech":
            self._print_machines(document, sheets)
        elif layout == "cards" and sheets:
            print_cards(document, sheets, self.request.fan_style)
        elif layout == "cast" and sheets:
            print_cast(document, sheets)
        else:
            self._print_overview(document, subject)
            if layout == "sheet":
                self._print_sheets(document, sheets)
        rules = sheets[0].rules if isinstance(subject, PeopleSheet) else subject.rules
        return self._finish(document, rules, sheets, attachments)

    def _print_overview(self, document: Document, subject: PeopleSheet | ForceSheet | ScenarioSheet) -> None:
        style = self.request.fan_style
        if isinstance(subject, ScenarioSheet):
            print_briefing(document, subject)
            for side, force in subject.sides.items():
                print_force(document, force, style, side)
        elif isinstance(subject, ForceSheet):
            print_force(document, subject, style)
        elif self.request.layout != "sheet":
            print_list(document, subject, style)

    def _print_sheets(self, document: Document, sheets: Sequence[CharacterSheet]) -> None:
        for number, sheet in enumerate(sheets, 1):
            print_sheet(document, sheet.rules, sheet)
            if self.request.mech_sheet and sheet.has_machine_sheet:
                _print_machine(document, sheet.machine, sheet)
            self.progress(number, len(sheets))

    def _print_machines(self, document: Document, sheets: Sequence[CharacterSheet]) -> None:
        pilots = [sheet for sheet in sheets if sheet.has_machine_sheet]
        if not pilots:
            raise InputError("Nobody here has a 'Mech or a battlesuit.", "Choose another layout, or give them one.")
        for number, pilot in enumerate(pilots, 1):
            _print_machine(document, pilot.machine, pilot)
            self.progress(number, len(pilots))
        _left_out(document, [each for each in sheets if not each.has_machine_sheet], "with no 'Mech or battlesuit")

    def _finish(
        self, document: Document, rules: Rules, sheets: Sequence[CharacterSheet], attachments: Mapping[str, bytes]
    ) -> Printout:
        if self.request.combat_reference:
            print_combat_reference(document, rules, shared_banner(sheets))
        return document.finish(attachments)


def _print_machine(document: Document, machine: Machine | None, pilot: CharacterSheet | None) -> None:
    if isinstance(machine, Suit):
        print_suit_sheet(document, machine, pilot)
    else:
        print_mech_sheet(document, machine, pilot)


def _left_out(document: Document, sheets: Sequence[CharacterSheet], why: str) -> None:
    if names := first_few((sheet.full_name for sheet in sheets), _MOST_NAMED):
        document.warnings.append(f"Left out, {why}: {listed(names, 'and')}.")
