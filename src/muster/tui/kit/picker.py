"""A list to choose one thing from, which typing narrows, and the question that a closed choice raises."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input

from muster.search import search
from muster.tui.kit.buttons import button
from muster.tui.kit.choices import Choice, ChoiceList, ChoiceTable, Refusal
from muster.tui.kit.dialogs import HELP_KEYS, Answers, Dialog, Question, frame
from muster.tui.kit.pane import Pane
from muster.tui.kit.text import WARNING, Columns, TextLine, labelled, stacked, styled

STEERING_KEYS = [
    Binding("up", "steer('cursor_up')", show=False),
    Binding("down", "steer('cursor_down')", show=False),
    Binding("pageup", "steer('page_up')", show=False),
    Binding("pagedown", "steer('page_down')", show=False),
]
"""For a screen whose list is steered while its search box keeps the focus."""


def refusal_question(refusal: Refusal) -> Question:
    if refusal.apply_fix is None:
        return Question("That is closed to you", refusal.reason)
    answers: Answers = {"Fix it": refusal.apply_fix, "Back": None}
    return Question("That is closed to you, for now", f"{refusal.reason}\n\nThe fix: {refusal.fix}.", answers)


class Picker(Dialog):
    AUTO_FOCUS = "Input"
    BINDINGS = [
        *HELP_KEYS,
        *STEERING_KEYS,
        Binding("f4", "fix", "Make the fix that a closed choice offers", show=False),
        Binding("shift+down", "read(1)", "Read on in the pane", show=False),
        Binding("shift+up", "read(-1)", "Read back", show=False),
    ]

    def __init__(
        self,
        title: str,
        choices: Iterable[Choice],
        columns: Columns | None = None,
        cursor: Hashable = None,
        typed: str = "",
    ) -> None:
        """`typed` is the beginning of a search."""
        super().__init__()
        self.heading, self._cursor, self._typed = title, cursor, typed
        self._choices = list(map(self.closing, choices))
        self.lines = min(len(self._choices), 14)
        self.table = ChoiceTable(columns)
        self.list = self.table.list
        self.list.can_focus = False
        self._about = Pane(more="shift+↓ more", classes="panel explains")

    def compose(self) -> ComposeResult:
        with frame(self.heading, "roomy"):
            with Horizontal(classes="strip"):
                yield Input(self._typed, "Type to search", select_on_focus=False, compact=True, classes="search")
                yield button("Cancel", "cancel")
            yield self.table
            yield self._about

    def on_mount(self) -> None:
        self.table.styles.height = self.lines + 1
        self.list.show(self.fitting(self._typed), self._cursor)
        self._explain(self.list.current)
        # Unlike a message, this is at once, so that a letter and its results are drawn in one frame.
        self.watch(self.query_one(Input), "value", self._narrow, init=False)

    def closing(self, choice: Choice) -> Choice:
        """The choice, made to close the picker before it acts."""
        return replace(choice, choose=partial(self._choose, choice))

    def fitting(self, typed: str) -> list[Choice]:
        return search(typed, self._choices, lambda each: (each.title, *each.aliases), lambda each: each.mentions)

    def _narrow(self, typed: str) -> None:
        self.list.show(self.fitting(typed))
        self.list.to_top()
        self._explain(self.list.current)

    def on_input_submitted(self) -> None:
        self.list.action_select()

    def on_choice_list_pointed(self, event: ChoiceList.Pointed) -> None:
        self._explain(event.hovered or self.list.current)

    def _explain(self, choice: Choice | None) -> None:
        self._about.entitle(choice.title if choice else "Nothing fits")
        self._about.scroll_y = 0
        self._about.paint(partial(_about, choice))

    def guide(self) -> Mapping[str, str]:
        choice = self.list.current
        return {choice.title: "\n".join(map(str, _about(choice, 66)))} if choice else {}

    def _choose(self, choice: Choice) -> None:
        refusal = choice.refusal()
        if refusal is None:
            self.close(choice.choose)
        elif self.is_active:
            apply_fix = refusal.apply_fix and partial(self.close, refusal.apply_fix)
            self.app.push_screen(refusal_question(refusal._replace(apply_fix=apply_fix)))

    def action_fix(self) -> None:
        refusal = self.list.current and self.list.current.refusal()
        if refusal and refusal.apply_fix:
            self.close(refusal.apply_fix)

    async def action_steer(self, action: str) -> None:
        await self.list.run_action(action)

    def action_read(self, pages: int) -> None:
        self._about.turn_page(pages)


class Menu(Picker):
    """A picker of things to do, each made by `pick`, with less room to explain them."""


def _about(choice: Choice | None, width: int) -> list[TextLine]:
    if choice is None:
        return []
    closed: list[TextLine] = []
    if refusal := choice.refusal():
        closed = [
            styled(f"× {refusal.reason}", WARNING),
            *([labelled("Fix:", f"{refusal.fix}.")] if refusal.fix else []),
        ]
    return stacked([closed, choice.about(width)])
