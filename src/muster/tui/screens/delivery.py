"""Getting a finished file to the user: onto the disk and open, or to the browser as a download."""

import os
import shutil
import subprocess
import sys
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from muster.errors import MusterError
from muster.files import file_stem, reason
from muster.tui.dialogs import Ask

if TYPE_CHECKING:
    from muster.tui.app import MusterApp


def open_file(path: Path) -> None:
    opener = shutil.which("open" if sys.platform == "darwin" else "xdg-open")
    try:
        if sys.platform == "win32":
            os.startfile(path)
        elif opener:
            quiet = subprocess.DEVNULL
            subprocess.Popen([opener, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
        else:
            raise MusterError("This computer has no xdg-open to open files with.", f"Open {path} yourself.")
    except OSError as error:
        raise MusterError(f"Cannot open it: {reason(error)}.", f"Open {path} yourself.") from None


def show_written(app: "MusterApp", paths: list[Path], warnings: list[str]) -> None:
    path = (paths[0] if len(paths) == 1 else paths[0].parent).absolute()
    text = "\n\n".join([str(path), *(f"! {warning}" for warning in warnings)])
    app.push_screen(Ask("Written", text, {"Open it": partial(open_file, path), "Done": None}))


def download(app: "MusterApp", files: list[tuple[str, bytes]], suffix: str, warnings: list[str]) -> None:
    for name, content in files:
        app.deliver_binary(BytesIO(content), save_filename=file_stem(name) + suffix)
    text = "\n\n".join(["Look in your browser's downloads.", *(f"! {warning}" for warning in warnings)])
    app.push_screen(Ask("Sent", text))
