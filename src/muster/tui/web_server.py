"""The web server of `muster serve`. It lets in only a browser that has the token from the address that it prints."""

import re
import secrets
import threading
from pathlib import Path
from urllib.parse import quote

import click
from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

HOST = "127.0.0.1"
_PAGE = Path(__file__).parent / "web" / "app_index.html"


class WebServer:
    """Serves the app to a browser that has the token.

    The token goes in every address. A cookie would also be sent to other programs' ports on this computer.
    """

    def __init__(self, command: str, port: int, downloads: Path) -> None:
        self._terminals = Server(command, HOST, port)
        self._port, self._downloads = port, downloads
        self._origins = [f"http://{host}" if port == 80 else f"http://{host}:{port}" for host in (HOST, "localhost")]
        self._token = secrets.token_hex(24)
        # Other users of the computer can read a browser's command line, so the token there works only once.
        self._launch_token: str | None = secrets.token_hex(24)

    def run(self) -> None:
        """Serve until Ctrl-C."""
        app = web.Application(middlewares=[self._require_token])
        app.router.add_get("/", self._page)
        app.router.add_get("/ws", self._socket)
        app.router.add_get("/download/{key}", self._download)
        app.router.add_static("/static", self._terminals.statics_path, name="static")
        app.on_response_prepare.append(_forbid_framing)
        # aiohttp prints once it has the port, and only then may a browser be sent there.
        web.run_app(app, host=HOST, port=self._port, shutdown_timeout=1, print=lambda banner: self._announce())

    def _announce(self) -> None:
        address = f"{self._origins[0]}/?token="
        click.echo(f"Muster is at {address}{self._token}\nKeep that address to yourself. Ctrl-C stops it.", err=True)
        threading.Thread(target=click.launch, args=[f"{address}{self._launch_token}"], daemon=True).start()

    @web.middleware
    async def _require_token(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        is_library_file = request.match_info.route.name == "static"  # The terminal's script and font.
        if is_library_file or _has_token(request, self._token):
            return await handler(request)
        if self._launch_token and _has_token(request, self._launch_token):
            self._launch_token = None
            raise web.HTTPSeeOther(f"/?token={self._token}")
        raise web.HTTPForbidden(text="Open the whole address that 'muster serve' printed, with its token.")

    async def _page(self, request: web.Request) -> web.StreamResponse:
        return web.FileResponse(_PAGE)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get("Origin") not in self._origins:  # A browser lets any site open a socket.
            raise web.HTTPForbidden(text="Open the address that 'muster serve' printed.")
        socket: web.StreamResponse = await self._terminals.handle_websocket(request)
        return socket

    async def _download(self, request: web.Request) -> web.StreamResponse:
        key = request.match_info["key"]
        files = list((self._downloads / key).glob("*")) if re.fullmatch("[0-9a-f]{32}", key) else []
        if not files:
            raise web.HTTPNotFound(text="That download is no longer kept. Print or export it again.")
        disposition = f"attachment; filename*=UTF-8''{quote(files[0].name)}"
        return web.FileResponse(files[0], headers={"Content-Disposition": disposition})


def _has_token(request: web.Request, token: str) -> bool:
    return secrets.compare_digest(request.query.get("token", "").encode(errors="replace"), token.encode())


async def _forbid_framing(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
