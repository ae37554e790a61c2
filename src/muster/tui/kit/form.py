"""Forms. One that is refused stays open with what was typed, and says why."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Self, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup, VerticalScroll
from textual.widgets import Checkbox, Input, Label, ProgressBar, Select, Static

from muster.character.model.record import Request
from muster.errors import ConfirmationNeeded, FieldError, MusterError
from muster.progress import Progress
from muster.rules.book import Rules
from muster.text import joined
from muster.tui.kit.buttons import button
from muster.tui.kit.dialogs import HELP_KEYS, Dialog, Question, confirmation, frame
from muster.tui.kit.fields import Field, Values
from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import Act, TextLine, fixed, styled

R = TypeVar("R", bound=Request)
_LONGEST_NOTE = 240
"""What fits under the fields of a form."""


class FieldList(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A form's body, which scrolls to the field in focus, and leaves the arrows to the form."""


class Form(Dialog):
    AUTO_FOCUS = "Input, TextArea, Select, Checkbox, Button"
    BINDINGS = [
        *HELP_KEYS,
        Binding("up", "app.focus_previous", "The field before", show=False),
        Binding("down", "app.focus_next", "The next field", show=False),
        Binding("pageup", "read(-1)", show=False),
        Binding("pagedown", "read(1)", show=False),
        Binding("ctrl+s", "submit", "Confirm", show=False),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Values], Act | None],
        confirm: str = "Apply",
        about: str = "",
        summary: Sequence[TextLine] = (),
    ) -> None:
        """What `submit` returns is done once the form has closed. A `summary` stands under the fields."""
        super().__init__()
        self.heading, self.fields, self.about = title, fields, about
        self._submit, self._confirm = submit, confirm
        self._rows = {
            field.key: Horizontal(Label(styled(field.label)), field.widget, classes="field") for field in fields
        }
        self._note = Static(styled(about), classes="note")
        self._summary = summary
        self._starting_from: Values = {}
        self._entries_at_first: Values = {}

    def compose(self) -> ComposeResult:
        with frame(self.heading) as box:
            box.border_subtitle = "↑↓ move · ^s confirm · esc cancel"
            summary = [Canvas(fixed(*self._summary), classes="summary")] if self._summary else []
            yield FieldList(*self._rows.values(), *summary, classes="body")
            confirm = button(self._confirm, "submit", primary=True, id="submit")
            buttons = Horizontal(*self.beside_buttons(), confirm, button("Cancel", "cancel"), classes="buttons")
            yield VerticalGroup(self._note, buttons, classes="foot")

    def beside_buttons(self) -> ComposeResult:
        return ()

    def start_from(self, entries: Values) -> Self:
        """Have the form open with what `entries` gave for another like it."""
        self._starting_from = entries
        return self

    def entries(self) -> Values:
        return {field.key: field.entry for field in self.fields}

    def on_mount(self) -> None:
        self._show_what_applies()
        for field in self.fields:
            if field.key in self._starting_from and isinstance(field.widget, Input | Select | Checkbox):
                field.widget.value = self._starting_from[field.key]
                self._show_what_applies()
        self._entries_at_first = self.entries()

    def action_read(self, pages: int) -> None:
        body = self.query_one(FieldList)
        body.scroll_relative(y=pages * body.size.height, animate=False)

    @on(Select.Changed)
    @on(Checkbox.Changed)
    def _show_what_applies(self) -> None:
        chosen = {field.key: field.read() for field in self.fields if isinstance(field.widget, Select | Checkbox)}
        for field in self.fields:
            if field.applies:
                self._rows[field.key].display = bool(field.applies(chosen))

    @property
    def field(self) -> Field | None:
        focused = self.focused.ancestors_with_self if self.focused else []
        return next((field for field in self.fields if field.widget in focused), None)

    def guide(self) -> Mapping[str, str]:
        guide = {self.field.label: self.field.about or "Change it, or leave it as it is."} if self.field else {}
        return guide | {self.heading: self.about or "Nothing changes until you confirm."}

    def on_descendant_focus(self) -> None:
        for field in self.fields:
            self._rows[field.key].query_one(Label).set_class(field is self.field, "current")
        if not self._note.has_class("refusal"):
            self._note.update(styled(self.field.about if self.field and self.field.about else self.about))

    def on_key(self) -> None:
        self._note.remove_class("refusal")

    @on(Input.Submitted)
    def action_submit(self) -> None:
        if not self.is_active:
            return
        values = {}
        for field in self.fields:
            try:
                values[field.key] = field.read() if self._rows[field.key].display else None
            except MusterError as error:
                self.refuse(f"{field.label}: {error}")
                self.set_focus(next(iter(field.widget.query(Input)), field.widget))
                return
        self.carry_out(values)

    def carry_out(self, values: Values) -> None:
        self._attempt(values)()

    def _attempt(self, values: Values) -> Act:
        """Submit the values. Returns what to do on the screen, since the work may be done in a thread."""
        try:
            return partial(self.close, self._submit(values))
        except ConfirmationNeeded as needed:
            return partial(self._ask, needed, values)
        except FieldError as error:
            labels = (field.label for field in self.fields if error.place[:1] == (field.key,))
            return partial(self.refuse, joined(next(labels, ""), f"{error.reason} {error.hint}", by=": "))
        except MusterError as error:
            return partial(self.refuse, str(error))

    def _ask(self, needed: ConfirmationNeeded, values: Values) -> None:
        """Ask for a confirmation. Declining leaves the form open."""
        self.app.push_screen(confirmation(needed, partial(self.carry_out, values | {needed.option: True})))

    def refuse(self, message: str) -> None:
        self._note.update(styled(f"× {message}"))
        self._note.add_class("refusal")
        if len(message) > _LONGEST_NOTE:
            self.app.push_screen(Question("That could not be done", message))

    def action_cancel(self) -> None:
        if self.entries() == self._entries_at_first:
            self.close()
        elif self.is_active:
            answers = {self._confirm: self.action_submit, "Discard": self.close, "Back": None}
            self.app.push_screen(Question("Leave this form?", "What you have filled in would be lost.", answers))


class _Stopped(MusterError):
    pass


class SlowForm(Form):
    """A form whose work runs in a thread, under a progress bar. Escape stops it at the next report of progress."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        work: Callable[[Values, Progress], Act | None],
        confirm: str,
        about: str = "",
    ) -> None:
        super().__init__(title, fields, lambda values: work(values, self._report), confirm, about)
        self._bar = ProgressBar(show_eta=False)
        self._is_stopping = False
        self._next_report = 0.0

    def beside_buttons(self) -> ComposeResult:
        yield self._bar

    def _report(self, done: int, total: int) -> None:
        if self._is_stopping:
            raise _Stopped("Stopped. Nothing was stored.")
        if time.monotonic() > self._next_report:
            self._next_report = time.monotonic() + 0.1
            self.call_later(self._bar.update, total=total, progress=done)

    def carry_out(self, values: Values) -> None:
        if not self.has_class("working"):
            self._is_stopping = False
            self.add_class("working")
            self.run_worker(partial(self._work, values), thread=True)

    def _work(self, values: Values) -> None:
        self.call_later(self._finish, self._attempt(values))

    def _finish(self, outcome: Act) -> None:
        if self.is_active:
            self.remove_class("working")
            outcome()
        else:  # The help is open over it.
            self.set_timer(0.2, partial(self._finish, outcome))

    def action_cancel(self) -> None:
        self._is_stopping = True
        if not self.has_class("working"):
            super().action_cancel()

    def on_unmount(self) -> None:
        self._is_stopping = True


def filling(
    model: type[R], rules: Rules, work: Callable[[R, Progress], Act | None]
) -> Callable[[Values, Progress], Act | None]:
    """Make the work of a `SlowForm` whose fields are the keys of a request."""
    return lambda values, progress: work(model.read(values, rules), progress)
