"""The app in a browser. It has no login, so only pages of its own on this computer may open it."""

import shlex
import subprocess
import sys

from muster.errors import InputError
from muster.files import reason
from muster.session.session import Session

HOST = "127.0.0.1"


def serve(session: Session, port: int) -> None:
    try:
        from aiohttp import web
        from textual_serve.server import Server
    except ImportError:
        mend = "Install it with: pip install 'textual-serve>=1.1,<2' (Muster's extra 'serve')."
        raise InputError("'muster serve' needs textual-serve.", mend) from None

    own_pages = [f"http://{host}{f':{port}' * (port != 80)}" for host in (HOST, "localhost")]

    class OwnPagesOnly(Server):
        async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
            # A browser lets any site open a socket to this computer.
            if request.headers.get("Origin") not in own_pages:
                raise web.HTTPForbidden(text=f"Open {own_pages[0]} itself.")
            return await super().handle_websocket(request)

        async def on_startup(self, app: web.Application) -> None:
            print(f"Open {own_pages[0]} in a browser. Ctrl-C stops it.", file=sys.stderr, flush=True)

        def initialize_logging(self) -> None:
            """A line for every request would bury the address."""

    words = [sys.executable, "-m", "muster"]
    words += ["--rules", str(session.rules_file.absolute())] if session.rules_file else []
    command = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    try:
        OwnPagesOnly(command, HOST, port, title="Muster").serve()
    except OSError as error:
        raise InputError(f"Cannot serve on port {port}: {reason(error)}.", "Choose another with --port.") from None
