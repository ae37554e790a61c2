"""The Browse dialogs. The library's own crash on a name that no file could have."""

from pathlib import Path

from textual import on
from textual.message import Message
from textual.widgets import Button, Input
from textual_fspicker import FileOpen, FileSave
from textual_fspicker.file_dialog import BaseFileDialog
from textual_fspicker.parts import DirectoryNavigation

from muster.files import reason
from muster.tui.kit.clicks import EVERY_CLICK


class _CheckedPicker(BaseFileDialog):
    def on_mount(self) -> None:
        self.query_one(DirectoryNavigation).add_class(EVERY_CLICK)  # A double click opens a folder.

    @on(Input.Submitted)
    @on(Button.Pressed, "#select")
    def _refuse_impossible_name(self, event: Message) -> None:
        try:
            typed = Path(self.query_one(Input).value).expanduser()
            (self.query_one(DirectoryNavigation).location / typed).resolve().is_dir()
        except (OSError, RuntimeError, ValueError) as error:
            event.prevent_default().stop()
            self.notify(f"That name cannot be used: {reason(error)}.", severity="error", markup=False)


class OpenPicker(_CheckedPicker, FileOpen):
    pass


class SavePicker(_CheckedPicker, FileSave):
    pass
