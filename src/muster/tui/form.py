"""Forms. One that is refused stays open with what was typed, and says why."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Label, ProgressBar, Static

from muster.errors import MusterError
from muster.forces.generation import Progress
from muster.tui.dialogs import HELP_KEYS, Dialog
from muster.tui.fields import Choice, Field
from muster.tui.widgets.rows import Act

Values = dict[str, Any]


class Form(Dialog):
    AUTO_FOCUS = "Input, TextArea, Choice, Button"
    BINDINGS = [
        *HELP_KEYS,
        Binding("up", "app.focus_previous", "The field before", show=False),
        Binding("down", "app.focus_next", "The next field", show=False),
        Binding("ctrl+s", "submit", "Confirm", show=False),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Values], Act | None],
        button: str = "OK",
        about: str = "",
    ) -> None:
        """What `submit` returns is done once the form has closed."""
        super().__init__()
        self.heading, self.fields, self._submit, self._button, self.about = title, fields, submit, button, about
        self.note = Static(Text(about), id="note")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title, box.border_subtitle = Text(self.heading), "↑↓ move · ^s confirm · esc cancel"
            with VerticalScroll(can_focus=False):
                for field in self.fields:
                    yield Horizontal(Label(Text(field.label)), field.widget, classes="field")
            yield self.note
            yield ProgressBar(show_eta=False)
            with Horizontal(classes="buttons"):
                yield Button(self._button, id="submit", compact=True)
                yield Button("Cancel", compact=True)

    def on_select_changed(self) -> None:
        chosen = {field.key: field.read() for field in self.fields if isinstance(field.widget, Choice)}
        for field in self.fields:
            if field.applies and field.widget.parent:
                field.widget.parent.display = field.applies(chosen)

    @property
    def field(self) -> Field | None:
        return next((field for field in self.fields if field.widget.has_focus_within), None)

    def on_descendant_focus(self) -> None:
        for field in self.fields:
            if field.widget.parent:
                field.widget.parent.set_class(field is self.field, "current")
        if not self.note.has_class("refusal"):
            self.note.update(Text((self.field and self.field.about) or self.about))

    def on_key(self) -> None:
        self.note.remove_class("refusal")

    def on_input_submitted(self) -> None:
        self.action_submit()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        (self.action_submit if event.button.id == "submit" else self.action_cancel)()

    def action_submit(self) -> None:
        values = {}
        for field in self.fields if self.is_active else ():
            try:
                values[field.key] = field.read()
            except MusterError as error:
                self.refuse(f"{field.label}: {error}")
                field.widget.focus()
                return
        if self.is_active:
            self._carry_out(values)

    def _carry_out(self, values: Values) -> None:
        try:
            self.close(self._submit(values))
        except MusterError as error:
            self.refuse(str(error))

    def refuse(self, message: str) -> None:
        self.note.update(Text(f"× {message}"))
        self.note.add_class("refusal")


class _Cancelled(MusterError):
    pass


class SlowForm(Form):
    """Its work runs in a thread, under a progress bar, and Escape stops it at the next report of progress."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        work: Callable[[Values, Progress], Act | None],
        button: str,
        about: str = "",
    ) -> None:
        super().__init__(title, fields, lambda values: work(values, self._report), button, about)
        self._stopping, self._due = False, 0.0

    def _report(self, done: int, total: int) -> None:
        if self._stopping:
            raise _Cancelled("Stopped. Nothing was stored.")
        if time.monotonic() > self._due:
            self._due = time.monotonic() + 0.1
            self.call_later(lambda: self.query_one(ProgressBar).update(total=total, progress=done))

    def _carry_out(self, values: Values) -> None:
        if not self.has_class("working"):
            self._stopping = False
            self.add_class("working")
            self.run_worker(partial(self._work, values), thread=True)

    def _work(self, values: Values) -> None:
        try:
            outcome: Act = partial(self.close, self._submit(values))
        except MusterError as error:
            outcome = partial(self.refuse, str(error))
        self.call_later(self._finish, outcome)

    def _finish(self, outcome: Act) -> None:
        if self.is_active:
            self.remove_class("working")
            outcome()
        else:  # Help is open over it.
            self.set_timer(0.2, partial(self._finish, outcome))

    def action_cancel(self) -> None:
        self._stopping = True
        if not self.has_class("working"):
            self.close()

    def on_unmount(self) -> None:
        self._stopping = True
