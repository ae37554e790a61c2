"""A life to fit: each particular can be typed over, or made up again."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Input, Label, Select, TextArea

from muster.character.life.grammar import FEMALE, MALE, known_gender
from muster.character.life.person import peoples_of
from muster.character.life.proposals import LifeField
from muster.errors import InputError
from muster.rules.schema.base import LONGEST_NAME, LONGEST_NOTE
from muster.session.editing import Editor
from muster.text import clean_text
from muster.tui.kit import fields
from muster.tui.kit.choices import Refusal
from muster.tui.kit.controls import Dropdown, NameBox, NameSuggester
from muster.tui.kit.dialogs import ActButton
from muster.tui.kit.numbers import NumberBox
from muster.tui.kit.page import AppContext
from muster.tui.wizard.step import StepView

_GENDERS = {"Woman": FEMALE, "Man": MALE, "Unstated": ""}


class Particular(NamedTuple):
    key: str
    """In the build."""
    label: str
    rerolls: LifeField


_LINES = (
    Particular("name", "Name", "name"),
    Particular("callsign", "Callsign", "callsign"),
    Particular("rank", "Rank", "rank"),
    Particular("age", "Age", "age"),
    Particular("homeworld", "Homeworld", "homeworld"),
    Particular("height", "Height", "build"),
    Particular("weight", "Weight", "build"),
)
_BOXES: dict[str, type[Input]] = {"age": NumberBox, "rank": NameBox}
_PASSAGES = (Particular("story", "The life so far", "story"), Particular("hook", "How to play them", "hook"))


class Passage(TextArea):
    """A text area whose arrows, past its first or last line, go on to the next widget."""

    def action_cursor_up(self, select: bool = False) -> None:
        if self.cursor_at_start_of_text:
            self.screen.focus_previous()
        else:
            super().action_cursor_up(select)

    def action_cursor_down(self, select: bool = False) -> None:
        if self.cursor_at_end_of_text:
            self.screen.focus_next()
        else:
            super().action_cursor_down(select)


class LifeStep(StepView):
    STEP, TITLE = "life", "Life"
    GUIDE = "None of this is a rule. Type over anything, or reroll it (Ctrl+D) until you like it. ↑ ↓ move."
    BINDINGS = [Binding("ctrl+d", "reroll", "Reroll", priority=True, tooltip="Make this up again")]

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._lines = {
            each: _BOXES.get(each.key, Input)(compact=True, max_length=LONGEST_NAME, id=each.key) for each in _LINES
        }
        self._passages = {each: Passage(compact=True, highlight_cursor_line=False, id=each.key) for each in _PASSAGES}
        self._gender = Dropdown(list(_GENDERS), id="gender")
        self._peoples = ["", *dict.fromkeys([*peoples_of(self.character), *self.rules.peoples])]
        self._people = Dropdown([people.title() or "Any people" for people in self._peoples], id="people")
        self._shown: dict[Particular, str] = {}
        self._typing_in: Particular | None = None
        self._refusal: Refusal | None = None

    def compose(self) -> ComposeResult:
        name, callsign, *others = (
            Horizontal(Label(particular.label), box, self._rerolling(particular), classes="particular")
            for particular, box in self._lines.items()
        )
        people = Horizontal(Label("Name from"), self._people, classes="particular")
        gender = Horizontal(Label("Gender"), self._gender, classes="particular")
        with Horizontal(id="particulars") as panel:
            panel.border_title = "Who are you?"
            yield Vertical(name, people, gender, callsign)
            yield Vertical(*others)
        with Container(id="passages"):
            for particular, passage in self._passages.items():
                reroll = Horizontal(self._rerolling(particular), classes="buttons")
                box = Vertical(passage, reroll, classes=f"panel passage {particular.key}")
                box.border_title = particular.label
                yield box

    def _rerolling(self, particular: Particular) -> ActButton:
        made = ActButton("Reroll", partial(self._reroll, particular), id=f"reroll-{particular.key}")
        made.can_focus = False
        return made

    def begin(self) -> Widget | None:
        self.update()
        self.query_one("#rank", Input).suggester = NameSuggester(self.character.rank_names)
        return self.query_one("#callsign")

    def hint(self) -> str:
        if "life" not in self.editor.draft.furnished:
            return "A life is made up for you once the school and the 'Mech are settled. You can type one meanwhile."
        return self.GUIDE

    def explanation(self) -> Mapping[str, str]:
        ranks = self.character.faction.ranks
        ladders = {"Enlisted ranks, lowest first": ranks.enlisted, "Officers, lowest first": ranks.officers}
        return {title: ", ".join(names) for title, names in ladders.items() if names}

    def refusal(self) -> Refusal | None:
        return self._refusal

    def _texts(self) -> dict[Particular, str]:
        lines = {particular: box.value for particular, box in self._lines.items()}
        return lines | {particular: passage.text for particular, passage in self._passages.items()}

    def update(self, cursor: Hashable = None) -> None:
        self._typing_in = self._refusal = None
        with self.prevent(Input.Changed, TextArea.Changed, Select.Changed):
            for particular, box in self._lines.items():
                value = getattr(self.build, particular.key)
                box.value = "" if value is None else str(value)
            for particular, passage in self._passages.items():
                if passage.text != (text := getattr(self.build, particular.key)):
                    passage.load_text(text)
            self._gender.value = list(_GENDERS.values()).index(known_gender(self.build.gender))
        self._shown = self._texts()

    def _read(self, particular: Particular, text: str) -> str | int | None:
        if particular in self._passages:
            return clean_text(text, LONGEST_NOTE, lines=True)
        text = clean_text(text, LONGEST_NAME)
        if particular.key == "age":
            return fields.whole_number(text, 0, 999) if text else None
        if particular.key == "rank":
            return self.character.rank_names.exact(text) or text
        return text

    @on(Input.Changed)
    @on(TextArea.Changed)
    def commit(self) -> None:
        texts = self._texts()
        for particular in [each for each in self._shown if texts[each] != self._shown[each]]:
            self._shown[particular], self._refusal = texts[particular], None
            try:
                build = self.build.replace(**{particular.key: self._read(particular, texts[particular])})
            except InputError as error:
                self._refusal = Refusal(f"{particular.label}: {error}")
            else:
                self.editor.change(build, self.STEP, merge=self._typing_in == particular)
                self._typing_in = particular
            self.report()

    def on_input_submitted(self) -> None:
        self.screen.focus_next()

    @on(Select.Changed, "#gender")
    def _on_gender_changed(self) -> None:
        gender = list(_GENDERS.values())[self._gender.selection or 0]
        if self._shown and gender != known_gender(self.build.gender):
            self.change(self.build.replace(gender=gender))

    def _reroll(self, particular: Particular) -> None:
        self.commit()
        self.editor.reroll([particular.rerolls], self.context.dice, self._peoples[self._people.selection or 0])
        self.changed()

    def action_reroll(self) -> None:
        """Make up the detail in focus again. From the dropdowns, that is the name."""
        widgets: dict[Particular, Widget] = {**self._lines, **self._passages}
        name, *_ = _LINES
        self._reroll(next((particular for particular, widget in widgets.items() if widget.has_focus), name))
