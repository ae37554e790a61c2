"""One force: its lances, its Initiative, and changing who sits where."""

from collections.abc import Callable, Mapping
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Checkbox, Footer, Select, Static

from muster.character.model.character import Character
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.force import SeatIndex
from muster.forces.order import OrderOfBattle
from muster.roster.listing import entries
from muster.roster.records import EditConflict
from muster.rules.book import Rules
from muster.rules.schema.base import TERRAINS, Terrain
from muster.session import forces
from muster.session.subjects import fetch_force
from muster.sheet.force import force_sheet
from muster.text import dotted
from muster.tui.forms.careers import award_form, months_form
from muster.tui.forms.files import export_form
from muster.tui.forms.forces import ask_to_disband
from muster.tui.forms.printing import print_form
from muster.tui.forms.scenarios import scenario_form
from muster.tui.kit import fields
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.choices import ChoiceList, pick
from muster.tui.kit.controls import Dropdown, Tick
from muster.tui.kit.dialogs import Question
from muster.tui.kit.fields import Values
from muster.tui.kit.form import Form
from muster.tui.kit.page import BACK, AppContext, OpenCharacter, Page, RecordResults, masthead, name_of
from muster.tui.kit.picker import Menu
from muster.tui.kit.text import HEADING, MUTED, styled
from muster.tui.views.force import LanceCard
from muster.tui.views.sheet import SheetView

_GROUNDS: tuple[Terrain | None, ...] = (None, *TERRAINS)
_GUIDE = (
    "★ commands the force and ☆ a lance: the senior pilot, unless you choose. Each row has Gunnery/Piloting, the "
    "machine and its Battle Value. The dead, captured and retired keep their seats, but fight no more. ! marks "
    "someone who breaks a rule, has one waived, or follows house rules."
)


class ForcePage(Page):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = ""
    BINDINGS = [
        BACK,
        Binding("o", "open", "Open", show=False, tooltip="Open this pilot, as Enter does"),
        Binding("r", "roll_again", "Reroll", show=False, tooltip="Roll this pilot again, and keep the rest"),
        Binding("s", "swap", "Swap", show=False, tooltip="Swap this pilot with another"),
        Binding("a", "seat", "Assign", show=False, tooltip="Put a character from the roster in this seat"),
        Binding("v", "vacate", "Vacate", show=False, tooltip="Leave this seat vacant; the pilot stays in the roster"),
        Binding("c", "command", "Command", show=False, tooltip="Give this pilot the command, or take it back"),
        Binding("f", "fill", "Fill seats", show=False, tooltip="Roll a pilot for every vacancy and loss"),
        Binding("e", "scenario", "Find an enemy", show=False, tooltip="Roll a scenario against this force"),
        Binding("b", "results", "After the battle", show=False, tooltip="Awards, kills, wounds and losses"),
        Binding("p", "print", "Print", show=False, tooltip="Print the roster, cards or sheets"),
        Binding("x", "export", "Export", show=False, tooltip="For another Muster, MegaMek, a spreadsheet or a chat"),
        Binding("j", "enlist", "Join", tooltip="Add a character from the roster, in a new seat if need be"),
        Binding("n", "rename", "Rename", tooltip="Rename the force"),
        Binding("w", "award", "Award", tooltip="Award the same points to every active pilot"),
        Binding("m", "months", "Months", tooltip="Months pass for them all, and the dispossessed roll new machines"),
        Binding("d", "disband", "Disband", tooltip="Move the force and its NPCs to the bin"),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(self, context: AppContext, key: str) -> None:
        super().__init__(context)
        self.order = fetch_force(self.session, key)
        self._sheet = force_sheet(self.order)
        self._cards: list[LanceCard] = []
        self._place = SeatIndex(0, 0)
        self._title, self._status = Static(classes="title"), Static(classes="status")
        self._ground = Dropdown([ground or "Any ground" for ground in _GROUNDS])
        self._night = Tick("Night")
        self._preview = SheetView(classes="panel preview")
        self._seat_buttons = ActionBar(self, "open", "roll_again", "swap", "seat", "vacate", "command", "fill")

    def compose(self) -> ComposeResult:
        yield masthead(self._title, self._status)
        yield Horizontal(Static(id="initiative"), self._ground, self._night, id="conditions")
        yield Static(id="facts")
        yield self._seat_buttons
        with Horizontal(classes="lists"):
            yield VerticalScroll(VerticalGroup(id="lances"), Static(id="battle-rules"), can_focus=False)
            yield self._preview
        with Horizontal(classes="toolbar"):
            yield ActionBar(self, "back")
            yield Static(classes="subject")
            yield ActionBar(self, "scenario", "results", "export", "print", primary="print")
        yield Footer(compact=True)

    def rules_in_use(self) -> Rules:
        return self.order.rules

    def guide(self) -> Mapping[str, str]:
        rules = "\n".join(self._sheet.battle_rules)
        return {self.order.force.name: _GUIDE} | ({"Battlefield rules": rules} if rules else {})

    async def on_screen_resume(self) -> None:
        if self.is_active:
            with self.leaving_on_error():
                self.order = fetch_force(self.session, self.order.force.id)
                await self._redraw()

    async def _redraw(self) -> None:
        force = self._sheet = force_sheet(self.order)
        self._title.update(styled(force.name))
        self._status.update(styled(f"{force.size.title()} of {force.units if force.squads else force.active_pilots}"))
        self.query_one("#facts", Static).update(styled(dotted(*force.facts)))
        if len(self._cards) != len(force.lances):
            self._cards = [LanceCard(number) for number in range(len(force.lances))]
            await self.query_one("#lances").remove_children()
            await self.query_one("#lances").mount_all(self._cards)
            self.set_focus(self._cards[min(self._place.lance, len(self._cards) - 1)])
        for card in self._cards:
            card.show_lance(force)
        self._place = self._cards[min(self._place.lance, len(self._cards) - 1)].place
        self._show_initiative()
        self._follow_cursor()

    @on(Select.Changed)
    @on(Checkbox.Changed)
    def _show_initiative(self) -> None:
        modifier = self._sheet.initiative[_GROUNDS[self._ground.selection or 0], self._night.value]
        self.query_one("#initiative", Static).update(Content.assemble(("Initiative ", MUTED), (str(modifier), "bold")))
        lines = [styled(f"· {line}", MUTED) for line in self._sheet.battle_rules]
        heading = (
            "Battlefield rules (* one of them may change the Initiative)" if modifier.besides else "Battlefield rules"
        )
        self.query_one("#battle-rules", Static).update(
            styled("\n").join([styled(heading, HEADING), *lines] if lines else [])
        )

    @on(ChoiceList.Pointed)
    @on(events.DescendantFocus)
    def _follow_cursor(self) -> None:
        self._settle_place()
        if self._cards:
            self._seat_buttons.update()
            self._preview.show(self.order.at(self._place))

    def _settle_place(self) -> SeatIndex:
        if isinstance(self.focused, LanceCard) and self.focused in self._cards:
            self._place = self.focused.place
        return self._place

    @property
    def _pilot(self) -> Character | None:
        return self.order.at(self._settle_place())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("vacate", "command"):
            return self._pilot is not None
        if action in ("award", "months", "results", "scenario"):
            return bool(self.order.ready())
        return action != "fill" or bool(self.order.short)

    def action_to_lance(self, by: int) -> None:
        number = self._settle_place().lance + by
        if number < 0:
            self.set_focus(self._night)
        elif number == len(self._cards):
            self.query_one(VerticalScroll).scroll_end(animate=False)
        else:
            card = self._cards[number]
            card.highlighted = 0 if by > 0 else card.option_count - 1
            self.set_focus(card)

    def _change(self, change: Callable[..., OrderOfBattle], *arguments: object) -> None:
        try:
            self.order = change(self.session, self.order, *arguments)
        except EditConflict:
            self.order = fetch_force(self.session, self.order.force.id)
            raise
        finally:
            self.call_later(self._redraw)

    def _fresh_dice(self) -> Dice:
        return Dice(self.dice.between(0, 10**9))

    def action_open(self) -> None:
        if pilot := self._pilot:
            self.go(OpenCharacter(pilot.build.id))
        else:
            self.action_seat()

    def action_roll_again(self) -> None:
        before, place = self._pilot, self._place

        def roll() -> None:
            self._change(forces.roll_again, place, self._fresh_dice())
            news = f"{self._name_at(place)} takes the seat."
            if before:
                is_kept = any(each.id == before.build.id for each in entries(self.session.roster.read()))
                news += f" {before.build.name} {'stays in the roster' if is_kept else 'went to the bin'}."
            self.tell(news)

        if before and before.build.kind == "pc":
            text = f"{before.build.name} is a player's character, and would leave the force but stay in the roster."
            self.show(Question("Roll an NPC for this seat?", text, {"Replace": roll, "Back": None}, "Back"))
        else:
            roll()

    def _name_at(self, place: SeatIndex) -> str:
        pilot = self.order.at(place)
        return pilot.build.name if pilot else "Nobody"

    def action_swap(self) -> None:
        here, picks = self._settle_place(), []
        for lance in self._sheet.lances:
            for place, pilot, _ in lance.seats:
                if place != here:
                    name, machine = (pilot.full_name, pilot.machine_name) if pilot else ("Vacant", "")
                    picks.append(pick(name, partial(self._change, forces.swap, here, place), lance.title, machine))
        self.show(Menu("Swap with", picks))

    def _pick_from_roster(self, title: str, act: Callable[[str], object]) -> None:
        picks = [
            pick(
                each.distinct_name,
                partial(act, each.id),
                f"{each.kind.upper()} {each.skills} {each.mech}",
                each.regiment,
            )
            for each in entries(self.session.roster.read())
            if each.id not in self.order.pilots and each.status == "active"
        ]
        if not picks:
            raise MusterError(
                "Everyone in the roster is in this force already.", "Reroll makes a new pilot for a seat."
            )
        self.show(Menu(title, picks))

    def action_seat(self) -> None:
        self._pick_from_roster("Who takes this seat?", partial(self._change, forces.seat, self._settle_place()))

    def action_enlist(self) -> None:
        self._pick_from_roster("Who joins?", lambda key: self._change(forces.enlist, [key]))

    def action_vacate(self) -> None:
        name = self._name_at(self._settle_place())
        self._change(forces.seat, self._place, "")
        self.tell(f"{name} has left the seat, and stays in the roster.")

    def action_command(self) -> None:
        if pilot := self._pilot:
            self._change(forces.choose_commander, "" if pilot.build.id == self.order.force.led_by else pilot.build.id)
            self.tell(f"{pilot.build.name if self.order.force.led_by else 'The senior pilot'} commands.")

    def action_fill(self) -> None:
        before = self.order.pilots
        self._change(forces.fill, self._fresh_dice())
        self.tell(f"Rolled {name_of([pilot for key, pilot in self.order.pilots.items() if key not in before])}.")

    def action_rename(self) -> None:
        def submit(values: Values) -> None:
            self._change(forces.rename, values["name"])

        self.show(Form("Rename", [fields.line("name", "Name", self.order.force.name, required=True)], submit))

    def action_scenario(self) -> None:
        self.show(scenario_form(self.context, self.order.force.id))

    def action_results(self) -> None:
        self.go(RecordResults(self.order.force.id))

    def action_print(self) -> None:
        self.show(print_form(self.context, self.order))

    def action_export(self) -> None:
        self.show(export_form(self.context, self.order))

    def action_award(self) -> None:
        self.show(award_form(self.context, self.order.ready()))

    def action_months(self) -> None:
        self.show(months_form(self.context, self.order.ready()))

    def action_disband(self) -> None:
        ask_to_disband(self.context, self.order, self.leave)
