"""One force: its order of battle, its Initiative, and changing who sits where."""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding

from muster.character.figures import full_name, pilot_skills, short_marks
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.force import OrderOfBattle, Place, tonnage
from muster.forces.initiative import battle_rules, initiative
from muster.roster.listing import entries
from muster.rules.describe import signed
from muster.rules.schema import TERRAINS, Terrain
from muster.session import forces
from muster.tui import fields, summary
from muster.tui.dialogs import Ask, Picker
from muster.tui.form import Form, Values
from muster.tui.page import BACK, Page
from muster.tui.screens.career_forms import party_award_form
from muster.tui.screens.character import CharacterPage
from muster.tui.screens.files import export_form
from muster.tui.screens.printing import print_form
from muster.tui.widgets.rows import Cell, Lines, Row, heading

_GROUNDS: tuple[Terrain | None, ...] = (None, *TERRAINS)


class ForcePage(Page):
    HELP = "The first seat of a lance is its commander's. A pilot who is deleted or replaced leaves the force whole."
    TABS = ("Force",)
    BINDINGS = [
        BACK,
        Binding("r", "roll_again", "Reroll", tooltip="Roll this pilot again, and keep the rest"),
        Binding("s", "swap", "Swap", tooltip="Swap this pilot with another"),
        Binding("a", "seat", "Add", tooltip="Put a character from the roster in this seat"),
        Binding("v", "vacate", "Vacate", show=False, tooltip="Leave this seat vacant; the pilot stays in the roster"),
        Binding("p", "print", "Print", tooltip="Print the roster, cards or sheets"),
        Binding("n", "rename", "Rename", tooltip="Rename the force"),
        Binding("w", "award", "Award", show=False, tooltip="Award points to every pilot"),
        Binding("x", "export", "Export", show=False, tooltip="Export as TOML, JSON, CSV, MegaMek or text"),
        Binding("d", "disband", "Disband", show=False, tooltip="Remove the force; its NPCs go to the bin"),
    ]

    def __init__(self, order: OrderOfBattle) -> None:
        super().__init__()
        self.order, self.rules, self.key = order, order.rules, order.force.id
        self._ground, self._night = 0, False

    def load(self) -> None:
        self.order = forces.load_force(self.app.session, self.app.session.roster.read(), self.key)

    def caption(self) -> str:
        return self.order.force.name

    def rows(self) -> Iterator[Row]:
        order = self.order
        ground = _GROUNDS[self._ground]
        modifier = initiative(order, ground, night=self._night)

        def about() -> Lines:
            outcome = f"Initiative {signed(modifier.bonus)}{' (and see below)' * bool(modifier.besides)}."
            return [order.facts(), outcome, *(f"· {line}" for line in battle_rules(order))]

        before, after = Cell("‹", partial(self._set, -1, self._night)), Cell("›", partial(self._set, 1, self._night))
        yield Row(
            "Initiative", str(modifier), None, about, cells=[before, Cell(ground or "Any ground", chosen=True), after]
        )
        times = [
            Cell(text, partial(self._set, 0, night), night == self._night)
            for text, night in (("Day", False), ("Night", True))
        ]
        yield Row("Time", detail=about, cells=times)
        for index, lance in enumerate(order.force.lances):
            yield heading(
                lance.title.replace("Battalion", "Bn").replace("Company", "Co"), f"{tonnage(order.in_lance(lance))} t"
            )
            yield from (self._seat_row(Place(index, seat)) for seat in range(len(lance.seats)))

    def _set(self, turn: int, night: bool) -> None:
        self._ground, self._night = (self._ground + turn) % len(_GROUNDS), night
        self.redraw()

    def _seat_row(self, place: Place) -> Row:
        pilot = self.order.at(place)
        if pilot is None:
            about = "R rolls a pilot for this seat, and Enter fills it from the roster."
            return Row(
                "(vacant)",
                self.order.force.seat(place).weight_class,
                self.action_seat,
                about,
                key=place,
                style="warning",
            )
        machine = pilot.mech or ""
        machine = machine if self.app.is_wide else machine.partition(" ")[0]
        value = f"{pilot_skills(pilot)}{'!' if short_marks(pilot) else ' '}{machine}"
        return Row(
            full_name(pilot).ljust(26),
            value,
            lambda: self.app.push_screen(CharacterPage(pilot)),
            partial(summary.preview, pilot, self.browser.detail.columns),
            key=place,
        )

    @property
    def _place(self) -> Place:
        row = self.browser.menu.row
        if row and isinstance(row.key, Place):
            return row.key
        raise MusterError("That is for a seat.", "Move to a pilot first.")

    def action_roll_again(self) -> None:
        dice = Dice(self.app.dice.between(0, 10**9))
        before = self.order.at(self._place)
        forces.roll_again(self.app.session, self.key, self._place, dice)
        if before:
            self.app.tell(f"{before.build.name} is still in the roster, or its bin.")
        self.refresh_page()

    def action_swap(self) -> None:
        order, here, rows = self.order, self._place, []
        for place in order.force.places():
            if place != here:
                row = self._seat_row(place)
                row.value, row.act = (
                    order.force.lances[place.lance].title,
                    partial(forces.swap, self.app.session, self.key, here, place),
                )
                rows.append(row)
        self.app.push_screen(Picker("Swap with", rows))

    def action_seat(self) -> None:
        session, place = self.app.session, self._place
        rows = [
            Row(
                each.name,
                f"{each.kind.upper():<3} {each.skills} {each.mech}",
                partial(forces.seat, session, self.key, place, each.id),
                key=each.id,
            )
            for each in entries(session.roster.read())
            if each.id not in self.order.pilots
        ]
        self.app.push_screen(Picker("Who takes this seat?", rows))

    def action_vacate(self) -> None:
        forces.seat(self.app.session, self.key, self._place, "")
        self.refresh_page()

    def action_rename(self) -> None:
        def submit(values: Values) -> None:
            forces.rename(self.app.session, self.key, values["name"])

        self.app.push_screen(
            Form("Rename", [fields.line("name", "Name", self.order.force.name, required=True)], submit)
        )

    def action_print(self) -> None:
        self.app.push_screen(print_form(self.app, self.order))

    def action_export(self) -> None:
        self.app.push_screen(export_form(self.app, self.order))

    def action_award(self) -> None:
        if self.order.pilots:
            self.app.push_screen(party_award_form(self.app, self.order.everyone()))

    def action_disband(self) -> None:
        def disband() -> None:
            forces.disband(self.app.session, self.key)
            self.leave()

        text = "Its NPCs go to the bin, and players' characters stay in the roster."
        self.app.push_screen(Ask(f"Disband {self.order.force.name}?", text, {"Disband": disband, "Keep it": None}))
