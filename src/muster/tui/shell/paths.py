"""A file's path, typed, dragged in or picked."""

import os
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Button, Input

from muster.errors import InputError
from muster.files import typed_path
from muster.rules.text import clean_text
from muster.tui.shell.fields import Field

_LONGEST_PATH = 4000


class PathInput(Horizontal):
    BINDINGS = [Binding("ctrl+o", "browse", "Browse for the file", show=False)]

    def __init__(self, value: str, hint: str, *, to_save: bool) -> None:
        super().__init__()
        self.box = Input(value, placeholder=hint, compact=True)
        self._to_save = to_save

    def compose(self) -> ComposeResult:
        yield self.box
        yield Button("Browse…", compact=True)

    @property
    def text(self) -> str:
        return clean_text(self.box.value.strip(), _LONGEST_PATH)

    def read(self) -> Path | None:
        return typed_path(self.text) if self.text else None

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.action_browse()

    def action_browse(self) -> None:
        from muster.tui.shell.file_pickers import OpenPicker, SavePicker

        if self.screen.is_active:
            # The picker's suggestions take what is typed as a pattern, and crash on one such as akiko*.
            picker = SavePicker if self._to_save else OpenPicker
            self.app.push_screen(picker(self._nearest_folder(), suggest_completions=False), self._picked)

    def _nearest_folder(self) -> Path:
        try:
            typed = (self.read() or Path()).absolute()
        except InputError:
            return Path()
        return next(filter(os.path.isdir, [typed, *typed.parents]), Path())

    def _picked(self, path: Path | None) -> None:
        if path:
            self.box.value = str(path)
        self.box.focus()


def path_field(key: str, label: str, value: str = "", about: str = "", *, hint: str = "") -> Field:
    """A file to read. Its value is a `Path`, or None while it is empty."""
    widget = PathInput(value, hint, to_save=False)
    return Field(key, label, widget, widget.read, about)


def destination_field(key: str, label: str, about: str, hint: str) -> Field:
    """Its value is the text as typed, since a slash at the end means a folder."""
    widget = PathInput("", hint, to_save=True)
    return Field(key, label, widget, lambda: widget.text, about)
