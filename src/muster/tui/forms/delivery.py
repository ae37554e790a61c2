"""The one way out for a finished file: onto the disk, or to the browser as a download."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from muster.errors import MusterError
from muster.files import reason
from muster.session.destination import Destination, WouldOverwrite
from muster.session.output import Output, as_download, write
from muster.session.printouts import print_options
from muster.tui import serving
from muster.tui.shell.dialogs import Act, Question
from muster.tui.shell.fields import Field, Values
from muster.tui.shell.form import Doubt
from muster.tui.shell.page import AppContext
from muster.tui.shell.paths import destination_field


def destination(context: AppContext) -> list[Field]:
    """The field "path", which a browser has no use for."""
    if context.is_served:
        return []
    about = "A file or a folder. Leave it empty for a new file in the folder sheets."
    return [destination_field("path", "Save to", about, hint="sheets/")]


def deliver(context: AppContext, made: Output, values: Values, on_delivered: Act = lambda: None) -> Act:
    """For a form's `submit`. Returns what tells the user, once the form has closed."""
    if context.is_served:
        on_delivered()
        return partial(_download, context, made)
    chosen = Destination(values["path"], sources=[print_options(context.session, font=values.get("font")).font])
    try:
        return _write(context, made, chosen, on_delivered)
    except WouldOverwrite as clash:
        overwrite = partial(_write, context, made, replace(chosen, overwrite=True), on_delivered)
        raise Doubt("Replace that file?", clash.cause, "Replace it", overwrite) from None


def _write(context: AppContext, made: Output, chosen: Destination, on_delivered: Act) -> Act:
    written = write(context.session, made, chosen)
    on_delivered()
    path = (written[0] if len(written) == 1 else written[0].parent).absolute()
    answers = {"Open it": partial(open_file, path), "Done": None}
    return lambda: context.show(Question("Written", _with_warnings(str(path), made.warnings), answers))


def _download(context: AppContext, made: Output) -> None:
    name, content = as_download(made)
    serving.deliver(context.app, name, content)
    context.show(Question("Sent", _with_warnings(f"Look for {name} in your browser's downloads.", made.warnings)))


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
