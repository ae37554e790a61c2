"""The app in a browser. It has no login, so only pages of its own on this computer may open it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from muster.errors import InputError
from muster.files import reason, write_atomically
from muster.session.session import Session

if TYPE_CHECKING:
    from textual.app import App

HOST = "127.0.0.1"
_PAGE = Path(__file__).parent / "web"
_FOLDER_VARIABLE = "MUSTER_DOWNLOADS"
_SECONDS_KEPT = 600


def deliver(app: "App[Any]", name: str, content: bytes) -> None:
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
        from aiohttp import web
        from textual_serve.server import Server
    except ImportError:
        mend = 'In the folder that Muster came in, run: pip install ".[serve]"'
        raise InputError("'muster serve' needs textual-serve.", mend) from None

    own_pages = [f"http://{host}" if port == 80 else f"http://{host}:{port}" for host in (HOST, "localhost")]

    class OwnPagesOnly(Server):
        async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
            # A browser lets any site open a socket to this computer.
            if request.headers.get("Origin") not in own_pages:
                raise web.HTTPForbidden(text=f"Open {own_pages[0]} itself.")
            return await super().handle_websocket(request)

        async def handle_download(self, request: web.Request) -> web.StreamResponse:
            key = request.match_info["key"]
            files = list((Path(downloads) / key).glob("*")) if re.fullmatch("[0-9a-f]{32}", key) else []
            if not files:
                raise web.HTTPNotFound(text="That download is no longer kept. Print or export it again.")
            disposition = f"attachment; filename*=UTF-8''{quote(files[0].name)}"
            return web.FileResponse(files[0], headers={"Content-Disposition": disposition})

        async def on_startup(self, app: web.Application) -> None:
            print(f"Open {own_pages[0]} in a browser. Ctrl-C stops it.", file=sys.stderr, flush=True)

        def initialize_logging(self) -> None:
            """A line for every request would bury the address."""

    words = [sys.executable, "-m", "muster"]
    if session.rules_file:
        words += ["--rules", str(session.rules_file.absolute())]
    command = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    try:
        with tempfile.TemporaryDirectory(prefix="muster-", ignore_cleanup_errors=True) as downloads:
            os.environ[_FOLDER_VARIABLE] = downloads
            OwnPagesOnly(command, HOST, port, title="Muster", templates_path=_PAGE).serve()
    except OSError as error:
        raise InputError(f"Cannot serve on port {port}: {reason(error)}.", "Choose another with --port.") from None
