"""Whole PDFs: which pages a request gives for characters, a force, a scenario, a design, or nobody."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from muster.errors import InputError
from muster.printing.briefing import print_briefing
from muster.printing.cards import print_cards, print_cast
from muster.printing.character_sheet import print_sheet
from muster.printing.combat_reference import print_combat_reference
from muster.printing.document import Document
from muster.printing.force_pages import print_force, print_list
from muster.printing.handouts import print_handouts
from muster.printing.machines.battle_reference import print_battle_reference
from muster.printing.machines.fighter_sheet import print_fighter_sheet
from muster.printing.machines.mech_sheet import print_mech_sheet
from muster.printing.machines.suit_sheet import print_suit_sheet
from muster.printing.machines.vehicle_sheet import print_vehicle_sheet
from muster.printing.masthead import shared_banner
from muster.printing.request import Printout, PrintRequest
from muster.progress import Progress
from muster.rules.book import Rules
from muster.rules.machines.hulls import Fighter, Vehicle
from muster.rules.machines.model import Machine, Suit
from muster.sheet.character import CharacterSheet
from muster.sheet.force import ForceSheet, PeopleSheet, Squads, squads_among
from muster.sheet.scenario import Handout, ScenarioSheet, handouts_title
from muster.text import first_few, listed

_MOST_NAMED = 6


@dataclass(frozen=True)
class Printer:
    request: PrintRequest
    portrait: Callable[[str], bytes | None]
    progress: Progress

    def unmanned(self, rules: Rules, machine: Machine | None) -> Printout:
        """A machine's record sheet with no pilot or, with no machine, blank sheets."""
        if machine and not machine.takes_the_field:
            raise InputError(
                f"A {machine.noun} has no record sheet.", "Name a 'Mech, a vehicle, a fighter or a battlesuit."
            )
        document = Document(machine.name if machine else "Blank sheet", self.request, self.portrait)
        if self.request.layout != "mech":
            print_sheet(document, rules, None)
        if self.request.layout == "mech" or self.request.mech_sheet:
            _print_machine(document, machine, [])
        return self._finish(document, rules, [], {})

    def pages_of(self, subject: PeopleSheet | ForceSheet | ScenarioSheet, attachments: Mapping[str, bytes]) -> Printout:
        """Print characters, a force or a scenario.

        As sheets, a force is its roster and then its pilots; a scenario has its briefing before everyone in it.
        """
        document = Document(subject.title, self.request, self.portrait)
        self._print_layout(document, subject)
        rules = subject.pilots[0].rules if isinstance(subject, PeopleSheet) else subject.rules
        return self._finish(document, rules, subject.pilots, attachments)

    def handouts(self, rules: Rules, handouts: Sequence[Handout], players: PeopleSheet) -> Printout:
        """Print handouts of NPCs, after the usual pages for any players' characters who were chosen with them."""
        document = Document(handouts_title(handouts), self.request, self.portrait)
        if players.pilots:
            self._print_layout(document, players)
        print_handouts(document, handouts)
        return self._finish(document, rules, players.pilots, {})

    def _print_layout(self, document: Document, subject: PeopleSheet | ForceSheet | ScenarioSheet) -> None:
        layout, sheets = self.request.layout, subject.pilots
        if isinstance(subject, ScenarioSheet) and layout != "mech":
            sheets = subject.everyone
        elif isinstance(subject, ForceSheet) and layout not in ("sheet", "roster"):
            _left_out(document, [each for each in sheets if each.fate], "as no longer active")
            sheets = [each for each in sheets if not each.fate]

        if layout == "mech":
            self._print_machines(document, sheets, subject.squads)
        elif layout == "cards" and sheets:
            print_cards(document, sheets, self.request.fan_style)
        elif layout == "cast" and sheets:
            print_cast(document, sheets)
        else:
            self._print_overview(document, subject)
            if layout == "sheet":
                self._print_sheets(document, sheets, subject.squads)
            elif layout == "packet" and isinstance(subject, ScenarioSheet):
                self._print_packet(document, subject)

    def _print_overview(self, document: Document, subject: PeopleSheet | ForceSheet | ScenarioSheet) -> None:
        style = self.request.fan_style
        if isinstance(subject, ScenarioSheet):
            print_briefing(document, subject, style)
        elif isinstance(subject, ForceSheet):
            print_force(document, subject, style)
        elif self.request.layout != "sheet":
            print_list(document, subject, style)

    def _print_packet(self, document: Document, scenario: ScenarioSheet) -> None:
        """What follows the briefing. The gamemaster gets the machines that the players do not."""
        if scenario.is_for_players:
            players = [each for each in scenario.pilots if each.kind == "pc"]
            self._print_sheets(document, players or scenario.pilots, scenario.squads)
        forces = (
            force for side, force in scenario.sides.items() if scenario.is_for_players or side != scenario.players_side
        )
        pilots = [pilot for force in forces for pilot in force.pilots]
        if any(pilot.has_machine_sheet for pilot in pilots):
            self._print_machines(document, pilots, scenario.squads)
        print_cast(document, scenario.cast)
        print_handouts(document, scenario.handouts)

    def _print_sheets(self, document: Document, sheets: Sequence[CharacterSheet], squads: Squads) -> None:
        # A squad's sheet follows the last of its troopers.
        last = {squads[sheet.id][0].id: sheet for sheet in sheets if sheet.id in squads}
        for number, sheet in enumerate(sheets, 1):
            print_sheet(document, sheet.rules, sheet)
            crew = squads.get(sheet.id, [sheet])
            if self.request.mech_sheet and sheet.has_machine_sheet and last.get(crew[0].id, sheet) is sheet:
                _print_machine(document, sheet.machine, crew)
            self.progress(number, len(sheets))

    def _print_machines(self, document: Document, sheets: Sequence[CharacterSheet], squads: Squads) -> None:
        crews = squads_among((sheet for sheet in sheets if sheet.has_machine_sheet), squads)
        if not crews:
            raise InputError(
                "Nobody here has a machine with a record sheet.", "Choose another layout, or give them one."
            )
        for number, crew in enumerate(crews, 1):
            _print_machine(document, crew[0].machine, crew)
            self.progress(number, len(crews))
        _left_out(
            document, [each for each in sheets if not each.has_machine_sheet], "with no machine that has a record sheet"
        )

    def _finish(
        self, document: Document, rules: Rules, sheets: Sequence[CharacterSheet], attachments: Mapping[str, bytes]
    ) -> Printout:
        if self.request.combat_reference:
            print_combat_reference(document, rules, shared_banner(sheets))
        if self.request.battle_reference:
            print_battle_reference(document, shared_banner(sheets))
        return document.finish(attachments)


def _print_machine(document: Document, machine: Machine | None, crew: Sequence[CharacterSheet]) -> None:
    pilot = crew[0] if crew else None
    if isinstance(machine, Suit):
        print_suit_sheet(document, machine, crew)
    elif isinstance(machine, Vehicle):
        print_vehicle_sheet(document, machine, pilot)
    elif isinstance(machine, Fighter):
        print_fighter_sheet(document, machine, pilot)
    else:
        print_mech_sheet(document, machine, pilot)


def _left_out(document: Document, sheets: Sequence[CharacterSheet], why: str) -> None:
    if names := first_few((sheet.full_name for sheet in sheets), _MOST_NAMED):
        document.warnings.append(f"Left out, {why}: {listed(names, 'and')}.")
