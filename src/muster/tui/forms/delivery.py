"""The one way out for a finished file: onto the disk, or to the browser as a download."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path

from muster.errors import MusterError
from muster.files import file_stem, reason
from muster.session.output import write_output
from muster.tui.shell.dialogs import Act, Question
from muster.tui.shell.fields import Field
from muster.tui.shell.page import AppContext
from muster.tui.shell.paths import path_field


def destination(context: AppContext) -> list[Field]:
    """The field "path", which a browser has no use for."""
    if context.is_served:
        return []
    about = "A file or a folder. Leave it empty for a new file in the folder sheets."
    return [path_field("path", "Save to", about=about, hint="sheets/", to_save=True)]


def deliver(
    context: AppContext, path: Path | None, name: str, suffix: str, content: bytes, warnings: Sequence[str]
) -> Act:
    """Returns what tells the user, for when their form has closed."""
    if context.is_served:
        return partial(_download, context, file_stem(name) + suffix, content, warnings)

    def write() -> Act:
        written = write_output(context.session, str(path) if path else None, name, suffix, content).absolute()
        answers = {"Open it": partial(open_file, written), "Done": None}
        return lambda: context.show(Question("Written", _with_warnings(str(written), warnings), answers))

    if path and os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        answers = {"Keep it": None, "Replace": lambda: write()(), "Back": None}
        return lambda: context.show(Question("Replace that file?", f"{path} is there already.", answers))
    return write()


def _download(context: AppContext, name: str, content: bytes, warnings: Sequence[str]) -> None:
    context.app.deliver_binary(BytesIO(content), save_filename=name)
    context.show(Question("Sent", _with_warnings("Look in your browser's downloads.", warnings)))


def _with_warnings(text: str, warnings: Sequence[str]) -> str:
    return "\n\n".join([text, *(f"! {warning}" for warning in warnings)])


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
