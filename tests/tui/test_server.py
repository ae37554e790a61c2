"""Whom `muster serve` lets in, and what it runs."""

import asyncio
import http.client
import ntpath
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.tui.serving import serve_command, serving, wait_until, with_no_browser

DOWNLOAD = "/download/" + "0" * 32


@pytest.fixture
def server():
    with serving() as served:
        yield served


def get(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers={"Origin": f"http://127.0.0.1:{server.port}"} | headers)
    return connection.getresponse()


def test_nothing_answers_without_the_token(server):
    for path in ("/", "/ws", DOWNLOAD):
        for query in ("", "?token=", "?token=%C3%A9", server.query[:-1]):
            assert get(server, path + query).status == 403, path + query
    assert get(server, "/" + server.query).status == 200


def test_each_start_has_its_own_token(server):
    with serving() as other:
        assert get(server, "/" + other.query).status == 403


def test_no_page_may_frame_it(server):
    assert get(server, "/" + server.query).getheader("Content-Security-Policy") == "frame-ancestors 'none'"


def test_the_browser_is_opened_at_an_address_that_works_once(server):
    opened = Path("opened.txt")
    wait_until(lambda: opened.exists() and opened.read_text())
    query = urlsplit(opened.read_text().strip()).query
    assert get(server, f"/?{query}").getheader("Location") == "/" + server.query
    assert get(server, f"/?{query}").status == 403


def test_a_page_of_another_site_cannot_open_the_app(server):
    assert get(server, "/ws" + server.query, Origin="http://elsewhere.invalid").status == 403


def test_a_download_that_is_not_kept_says_so(server):
    response = get(server, DOWNLOAD + server.query)
    assert (response.status, b"no longer kept" in response.read()) == (404, True)


def test_a_port_in_use_is_named_and_no_token_is_given_out(server):
    told = subprocess.run(serve_command(server.port), env=with_no_browser(), capture_output=True, text=True).stderr
    assert (f"port {server.port}" in told, "token" in told) == (True, False)


async def first_screen_has(server, text):
    origin, drawn = f"http://127.0.0.1:{server.port}", b""
    async with (
        asyncio.timeout(60),
        aiohttp.ClientSession() as client,
        client.ws_connect(f"{origin}/ws{server.query}", origin=origin) as socket,
    ):
        async for message in socket:
            drawn += message.data if isinstance(message.data, bytes) else b""
            if text.encode() in drawn:
                return True
    return False


async def test_a_module_in_the_current_folder_is_not_run():
    Path("random.py").write_text("open('was-run', 'w').close(); raise SystemExit")
    with serving() as server:
        has_opened = await first_screen_has(server, "Concept")
    assert (has_opened, Path("was-run").exists()) == (True, False)


async def test_the_app_is_given_the_house_rules_whatever_their_path():
    name = "R&D $HOME %PATH%.toml"
    Path(name).write_text("[options]\nstarting_cbills = 5\n")
    with serving("--rules", name) as server:
        assert await first_screen_has(server, "Concept")


def test_on_windows_no_path_is_in_the_shells_command(muster, monkeypatch):
    commands = []

    def start(self, command, *address, **options):
        commands.append(command)
        raise KeyboardInterrupt

    Path("R&D.toml").write_text("[options]\nstarting_cbills = 5\n")
    monkeypatch.setattr("os.environ", dict(os.environ))
    monkeypatch.setattr("textual_serve.server.Server.__init__", start)
    monkeypatch.setattr("muster.tui.serving.sys", type("Windows", (), vars(sys) | {"platform": "win32"}))
    muster("--rules", "R&D.toml", "serve", status=130)
    assert "&" not in commands[0]
    assert ntpath.expandvars(commands[0]) == f'"{sys.executable}" -P -m muster --rules "{Path("R&D.toml").absolute()}"'
