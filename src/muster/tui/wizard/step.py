"""What the steps share: the editor, buttons, and turning an option into something to choose."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Input

from muster.character.choices.option import Option
from muster.character.drafting.steps import WizardStep
from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.rules.book import Rules
from muster.session.editing import Editor
from muster.tui.shell.dialogs import reporting
from muster.tui.shell.page import AppContext
from muster.tui.views.choices import Act, Choice, ChoiceList, ChoiceTable, Refusal
from muster.tui.views.ink import Columns, Painter
from muster.tui.views.pane import Pane
from muster.tui.wizard.chooser import refusal_question

TALL = 39
"""From this many rows the wizard has the class `-tall`, and below it `-short`."""


class ActButton(Button):
    """One line high. Its label and what it does may change with the character."""

    def __init__(self, label: str, act: Act, *, primary: bool = False, id: str | None = None) -> None:
        super().__init__(Content(label), "primary" if primary else "default", id=id, compact=True)
        self.act = act
        self.active_effect_duration = 0  # While the effect lasts, a button ignores clicks.

    def offer(self, label: str, *, primary: bool = False) -> None:
        """With no label, it is hidden."""
        self.display = bool(label)
        self.variant = "primary" if primary else "default"
        if label and label != str(self.label):
            self.label = Content(label)
            self.refresh(layout=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if self.is_attached and self.screen.is_active:
            with reporting(self.app):
                self.act()


class StepView(Vertical):
    STEP: ClassVar[WizardStep]
    TITLE: ClassVar[str]
    SHORT: ClassVar[str] = ""
    GUIDE: ClassVar[str]

    class Done(Message):
        """The player is ready for the next step."""

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(id=self.STEP)
        self.context, self.editor = context, editor
        self.report: Act = lambda: None
        """Tells the screen of a change. A message would come a frame late, and each key would be drawn twice."""

    @property
    def rules(self) -> Rules:
        return self.editor.rules

    @property
    def build(self) -> Build:
        return self.editor.build

    @property
    def character(self) -> Character:
        return self.editor.character

    @property
    def is_tall(self) -> bool:
        return self.app.size.height >= TALL

    def update(self, cursor: Hashable = None) -> None:
        """Shows the character as it is now, with the cursor on the row of that key."""
        raise NotImplementedError

    def begin(self) -> Widget | None:
        """Called on each visit. Returns what should have the focus; None for the Next button."""
        self.update()
        return None

    def commit(self) -> None:
        """Takes in any typing whose message is still on its way."""

    def holds_up_next(self) -> bool:
        """True if it has shown something that Next should wait for."""
        return False

    def hint(self) -> str:
        return self.GUIDE

    def refusal(self) -> Refusal | None:
        return None

    def go_on(self) -> None:
        self.post_message(self.Done())

    def explanation(self) -> Mapping[str, str]:
        """For the help: what is under the cursor, by its heading."""
        return {}

    def changed(self, cursor: Hashable = None) -> None:
        self.update(cursor)
        self.report()

    def change(self, build: Build, cursor: Hashable = None) -> None:
        self.editor.change(build, self.STEP)
        self.changed(cursor)

    def edit(self, edit: Callable[[Build], Build]) -> None:
        self.change(edit(self.build))

    def refusal_of(self, option: Option, cursor: Hashable = None) -> Refusal | None:
        if not option.reason:
            return None
        if option.mend is None:
            return Refusal(option.reason)
        mended = evaluate(self.build.but(attributes=option.mend.build.attributes, log=()), self.rules)
        worse = mended.characteristic("physical") - self.character.characteristic("physical")
        cost = f" (Gunnery and Piloting get worse by {worse})" if worse > 0 else ""
        return Refusal(option.reason, option.mend.text + cost, partial(self.change, option.mend.build, cursor))

    def take(self, option: Option, cursor: Hashable = None) -> None:
        if refusal := self.refusal_of(option, cursor):
            self.context.show(refusal_question(refusal))
        else:
            self.change(option.build, cursor)

    def choice(
        self, key: Hashable, option: Option, paint: Painter, title: str, about: Painter, cursor: Hashable = None
    ) -> Choice:
        return Choice(
            key,
            paint,
            partial(self.take, option, cursor),
            title,
            about,
            chosen=option.selected,
            is_closed=lambda: option.reason,
            refusal=partial(self.refusal_of, option, cursor),
        )


class ListStep(StepView):
    """A table of choices, and a pane about the one that is pointed at."""

    QUESTION: ClassVar[str]
    COLUMNS: ClassVar[Columns | None] = None
    MORE: ClassVar[str] = "→ more"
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

    def turn_to(self, option: Option) -> None:
        """For a value that is set in its row. A refusal is told without a dialog, so the next key still counts."""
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
        choice = self.list.current
        if choice is None:
            return {}
        return {choice.title: "\n".join(str(line).rstrip() for line in choice.about(66))}

    def action_read(self, pages: int) -> None:
        self.about.turn_page(pages)


class SearchStep(ListStep):
    """Typing narrows the list, which keeps the focus."""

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
