"""Steps that are a table of choices, with a pane about the one that is pointed at."""

from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from muster.character.choices.option import Option
from muster.session.editing import Editor
from muster.tui.kit.choices import Choice, ChoiceList, ChoiceTable, Refusal, explanation_of
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Pane
from muster.tui.kit.text import Act, Columns
from muster.tui.wizard.step import StepView


class ListStep(StepView):
    QUESTION: ClassVar[str]
    COLUMNS: ClassVar[Columns | None] = None
    MORE: ClassVar[str] = "→ more"
    IS_ONE_CHOICE: ClassVar[bool] = False
    """Whether the player takes just one of the rows."""
    BINDINGS = [
        Binding("right,shift+down", "read(1)", "Read on in the pane", show=False),
        Binding("left,shift+up", "read(-1)", "Read back", show=False),
    ]

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self.table = ChoiceTable(self.COLUMNS, classes="panel")
        self.table.border_title = Content(self.QUESTION)
        self.list = self.table.list
        self.about = Pane(more=self.MORE, classes="panel explains")
        self._explained: Hashable = None
        self._refused: dict[Hashable, Refusal] = {}

    def compose(self) -> ComposeResult:
        yield Container(self.table, self.about, classes="split")

    def choices(self) -> Iterable[Choice]:
        raise NotImplementedError

    def first_cursor(self) -> Hashable:
        return None

    def update(self, cursor: Hashable = None) -> None:
        self._refused = {}
        self.list.show(self.choices(), cursor)
        self.explain(self.list.current)

    def begin(self) -> Widget | None:
        self.update(self.first_cursor())
        self.call_after_refresh(self.list.centre_cursor)
        return self.list

    def explain(self, choice: Choice | None) -> None:
        key = choice.key if choice else None
        if key != self._explained:
            self._explained = key
            self.about.scroll_y = 0
        self.about.entitle(choice.title if choice else "")
        self.about.paint(choice.about if choice else lambda width: ())

    def on_choice_list_pointed(self, event: ChoiceList.Pointed) -> None:
        self.explain(event.hovered or self.list.current)

    def taken(self) -> str:
        """The title of the row that the player has."""
        return next((choice.title for choice in self.list.choices if choice.chosen), "")

    def holds_up_next(self) -> bool:
        """Ask which is meant, if the cursor is on one row while a search or a scroll hides the one that is taken."""
        pointed, taken = self.list.current, self.taken() if self.IS_ONE_CHOICE else ""
        rows = (choice for choice in self.list.choices if choice.chosen)
        has_not_moved = pointed and pointed.key == self.first_cursor()
        if not taken or has_not_moved or any(row is pointed or self.list.is_in_sight(row) for row in rows):
            return False
        text, answers = f"You have {taken}", Answers()
        if pointed and pointed.choose:
            text += f", and the cursor is on {pointed.title}"
            answers["Take the one at the cursor"] = partial(self.take_and_go_on, pointed.choose)
        answers |= {"Keep what I have": self._keep_and_go_on, "Back": None}
        self.context.show(Question("Which do you mean?", f"{text}.", answers))
        return True

    def take_and_go_on(self, choose: Act) -> None:
        before = self.build
        choose()
        if self.build != before:
            self.go_on()

    def _keep_and_go_on(self) -> None:
        self.begin()
        self.go_on()

    def turn_to(self, option: Option) -> None:
        """Set a value in its row. A refusal is told without a dialog, so the next key still counts."""
        if self.list.current and (refusal := self.refusal_of(option)):
            self._refused = {self.list.current.key: refusal}
            self.report()
        elif not option.selected:
            self.change(option.build)

    def dial(self, options: Mapping[int, Option], at: int) -> dict[str, Act]:
        """The keys of a row that has a value: a digit sets it, and the arrows move it."""
        keys: dict[str, Act] = {str(value): partial(self.turn_to, option) for value, option in options.items()}
        lower = max((value for value in options if value < at), default=None)
        higher = min((value for value in options if value > at), default=None)
        for names, value in ((("left", "minus"), lower), (("right", "plus"), higher)):
            keys |= dict.fromkeys(names, keys.get(str(value), lambda: None))
        return keys

    def refusal(self) -> Refusal | None:
        choice = self.list.current
        if choice is None or self.screen.focused is not self.list:
            return None
        return self._refused.get(choice.key) or choice.refusal()

    def explanation(self) -> Mapping[str, str]:
        return explanation_of(self.list.current)

    def action_read(self, pages: int) -> None:
        self.about.turn_page(pages)


class SearchStep(ListStep):
    """A step whose list is narrowed by typing, and keeps the focus."""

    SEARCH: ClassVar[str]

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self.search = Input(placeholder=self.SEARCH, compact=True, classes="search", select_on_focus=False)

    def begin(self) -> Widget | None:
        with self.search.prevent(Input.Changed):
            self.search.value = ""
        return super().begin()

    def _narrow(self, text: str) -> None:
        with self.search.prevent(Input.Changed):
            self.search.value = text
        self.update()
        self.list.to_top()

    def on_key(self, event: events.Key) -> None:
        text = self.search.value
        if event.key == "escape" and text:
            self._narrow("")
        elif self.list.has_focus and event.key == "backspace":
            self._narrow(text[:-1])
        elif self.list.has_focus and event.is_printable and event.key != "question_mark":
            self._narrow(text + (event.character or ""))
        else:
            return
        event.stop()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    def on_input_submitted(self) -> None:
        self.screen.set_focus(self.list)
