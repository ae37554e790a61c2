"""The tab that spends points, and records what has happened."""

from collections.abc import Iterator, Mapping
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Digits, OptionList, Static

from muster.character.career import Advance, advances, refusal, with_entry
from muster.character.model.character import Character, Event
from muster.errors import MusterError
from muster.styles import style_named
from muster.styles.style import Style
from muster.tui.forms.careers import (
    ABOUT_AWARDS,
    ABOUT_MACHINE_ROLLS,
    AWARD,
    ROLL_MACHINE,
    award_form,
    entry_form,
    entry_kinds,
    machine_roll_form,
)
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.choices import ChoiceList
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import AppContext, EditFigures
from muster.tui.kit.table import Column, ItemTable
from muster.tui.kit.text import GOOD, MUTED, labelled, styled
from muster.tui.screens.character.pane import CharacterPane, OpenedCharacter

_COLUMNS: list[Column[Advance]] = [
    Column("", lambda advance: styled("×", MUTED) if advance.reason else styled("✓", GOOD), least=1),
    Column("Next step", lambda advance: styled(advance.label, MUTED if advance.reason else "bold"), least=16),
    Column("Has / needs", lambda advance: advance.price, least=14, is_figure=True),
]
_SET_FIGURES = ("Set any figure", "For the gamemaster: up or down, at no cost.")
_ROLL_MACHINE = (ROLL_MACHINE, ABOUT_MACHINE_ROLLS)
_PURSES = ("Adventure Points", "SP to place", "Kills", "C-bills")


def _fan_advances(character: Character, style: Style) -> Iterator[Advance]:
    for label, entry in style.advances().items():
        reason = refusal(character, entry) or style.refusal(with_entry(character, entry), (), len(character.build.log))
        yield Advance(label, "", f"By {style.name}.", entry, reason)


class CareerPane(CharacterPane):
    GUIDE = (
        "A level takes Skill Points (SP) earned in that skill, and Adventure Points (AP). ✓ marks what can be bought "
        "now. Enter awards as the gamemaster gave them: the regiment's multipliers and discounts apply by themselves."
    )
    BINDINGS = [
        Binding("b", "buy", "Buy", show=False, tooltip="Spend the points on the step under the cursor"),
        Binding("a", "award", "Award", tooltip="Award points"),
        Binding("right", "to_events", "Record", key_display="→"),
        Binding("left", "to_advances", "Spend", key_display="←"),
    ]

    def __init__(self, context: AppContext, opened: OpenedCharacter) -> None:
        super().__init__(context, opened)
        self._style = style_named(self.session.settings.get("style"))
        self._kinds = entry_kinds(self._style)
        self._records = [
            (AWARD, ABOUT_AWARDS),
            *((kind.title, kind.about) for kind in self._kinds),
            _ROLL_MACHINE,
            _SET_FIGURES,
        ]
        self._table = ItemTable(_COLUMNS, lambda advance: advance.entry, self._buy)
        self._events = OptionList(*(f"{title}…" for title, _ in self._records), id="events", classes="panel")
        self._about = Static(classes="about")
        self._figures = {purse: Digits(classes="panel") for purse in _PURSES}

    def compose(self) -> ComposeResult:
        self._table.border_title, self._events.border_title = "Spend", "Record"
        for purse, figure in self._figures.items():
            figure.border_title = purse
        yield Horizontal(*self._figures.values(), id="purses")
        yield Static(id="purse-line")
        explained = Horizontal(self._about, ActionBar(self, "buy"), classes="explained")
        yield Horizontal(Vertical(self._table, explained), self._events)

    def redraw(self) -> None:
        character, style = self.character, self._style
        amounts = (character.adventure_points, character.unplaced_skill_points, character.kills, character.cbills)
        facts = []
        for (purse, figure), amount in zip(self._figures.items(), amounts, strict=True):
            figure.update(f"{amount:,}")
            facts.append(labelled(purse, f"{amount:,}"))
        self.query_one("#purse-line", Static).update(styled("   ").join(facts))
        self._table.border_subtitle = styled(style.pilot_note(character))
        offers = [*advances(character), *_fan_advances(character, style)]
        self._table.show(sorted(offers, key=lambda advance: bool(advance.reason)))
        self._explain()

    def take_focus(self) -> None:
        self._table.list.to_top()
        self.screen.set_focus(self._table.list)

    def _under_cursor(self) -> tuple[str, str]:
        if self._events.has_focus:
            return self._records[self._events.highlighted or 0]
        advance = self._table.current
        if advance is None:
            return "", ""
        return advance.label, f"Not yet: {advance.reason}" if advance.reason else advance.about

    def guide(self) -> Mapping[str, str]:
        return dict([self._under_cursor()])

    @on(ChoiceList.Pointed)
    @on(OptionList.OptionHighlighted)
    @on(events.DescendantFocus)
    def _explain(self) -> None:
        _, about = self._under_cursor()
        self._about.update(styled(about))

    def action_buy(self) -> None:
        self._table.with_one(self._buy)

    def _buy(self, advance: Advance) -> None:
        """The receipt takes a second Enter, which would otherwise buy the next."""
        if not self.screen.is_active:
            return
        with self.reporting():
            if advance.reason:
                raise MusterError(f"{advance.label}: {advance.reason}")
            self.opened.record([advance.entry], self._show_receipt)

    def _show_receipt(self, event: Event) -> None:
        answers: Answers = {"Take it back": partial(self.opened.take_back, self.character, event.place), "OK": None}
        self.context.show(Question("Recorded", event.text, answers, default="OK"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.screen.is_active:
            return
        with self.reporting():
            if self._records[event.option_index] == _SET_FIGURES:
                self.context.go(EditFigures(self.character.build.id))
            elif self._records[event.option_index] == _ROLL_MACHINE:
                self.context.show(machine_roll_form(self.context, self.character))
            elif event.option_index:
                self.context.show(entry_form(self.context, self._kinds[event.option_index - 1], self.character))
            else:
                self.action_award()

    def action_award(self) -> None:
        self.context.show(award_form(self.context, [self.character]))

    def action_to_events(self) -> None:
        self.screen.set_focus(self._events)

    def action_to_advances(self) -> None:
        self.screen.set_focus(self._table.list)
