"""The app in a browser: starting it, and handing it files."""

import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.app import App

from muster.errors import InputError
from muster.files import reason, write_atomically
from muster.session.session import Session

_FOLDER_VARIABLE = "MUSTER_DOWNLOADS"
_SECONDS_KEPT = 600


def deliver(app: App[Any], name: str, content: bytes) -> None:
    """Hands a file to the browser as a download.

    It goes through a folder that the server reads. Textual's own delivery shares one pipe with the screen, and a large
    file can jam it.
    """
    if _FOLDER_VARIABLE not in os.environ:
        raise InputError("This page was not opened by Muster's own server.", "Start it with 'muster serve'.")
    folder, key = Path(os.environ[_FOLDER_VARIABLE]), os.urandom(16).hex()
    for earlier in folder.iterdir():
        with suppress(OSError):
            if earlier.stat().st_mtime < time.time() - _SECONDS_KEPT:
                shutil.rmtree(earlier)
    write_atomically(folder / key / name, content, durable=False)
    app.open_url(f"/download/{key}")


def serve(session: Session, port: int) -> None:
    try:
        from muster.tui.web_server import WebServer
    except ImportError:
        hint = 'In the folder that Muster came in, run: pip install ".[serve]"'
        raise InputError("'muster serve' needs textual-serve.", hint) from None
    try:
        with tempfile.TemporaryDirectory(prefix="muster-", ignore_cleanup_errors=True) as downloads:
            os.environ[_FOLDER_VARIABLE] = downloads
            WebServer(_app_command(session), port, Path(downloads)).run()
    except OSError as error:
        raise InputError(f"Cannot serve on port {port}: {reason(error)}.", "Choose another with --port.") from None


def _app_command(session: Session) -> str:
    """What a shell runs for each tab. Paths go by the environment, since a Windows shell would act on an & in one."""

    def variable(name: str, path: Path | str) -> str:
        os.environ[name] = str(path)
        return f'"%{name}%"' if sys.platform == "win32" else f'"${name}"'

    # Without -P, Python would run any random.py that lies in the current folder.
    command = f"{variable('MUSTER_SERVED_PYTHON', sys.executable)} -P -m muster"
    if session.rules_file:
        command += f" --rules {variable('MUSTER_SERVED_RULES', session.rules_file.absolute())}"
    return command
