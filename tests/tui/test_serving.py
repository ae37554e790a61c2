"""`muster serve` in a real browser."""

import http.client
import json
import random
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from tests.support import pdf_text, stored

CHROMIUM = shutil.which("chromium")


@pytest.fixture
def port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", "muster", "serve", "--port", str(port)]) as server:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


class Tab:
    """The app in Chromium. Nothing here clicks: the keys must work from the start."""

    def __init__(self, page, address):
        self.page, self._drawn, self.outside = page, [], []

        def keep_out(route):
            self.outside.append(route.request.url)
            route.abort()

        page.route(lambda url: not url.startswith(address), keep_out)
        page.on("websocket", lambda opened: opened.on("framereceived", lambda frame: self._drawn.append(str(frame))))
        page.goto(address)

    def wait_for(self, text):
        for _ in range(600):
            if text in "".join(self._drawn):
                return self._settle()
            self.page.wait_for_timeout(50)
        self.page.screenshot(path="last-seen.png")
        pytest.fail(f"{text!r} was never drawn: see {Path('last-seen.png').absolute()}")

    def _settle(self):
        frames = -1
        while frames != len(self._drawn):
            frames = len(self._drawn)
            self.page.wait_for_timeout(200)

    def press(self, key, then):
        self._drawn.clear()
        self.page.keyboard.press(key)
        self.wait_for(then)

    def download(self):
        with self.page.expect_download(timeout=60_000) as arrival:
            self.press("Control+s", "Look for")
        return arrival.value


@pytest.fixture
def open_tab(port):
    if not CHROMIUM:
        pytest.skip("It needs Chromium.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Playwright turns the pop-up blocker off unless told not to.
        browser = playwright.chromium.launch(executable_path=CHROMIUM, ignore_default_args=["--disable-popup-blocking"])
        tabs = []

        def opened():
            tabs.append(Tab(browser.new_page(viewport={"width": 1000, "height": 640}), f"http://127.0.0.1:{port}"))
            return tabs[-1]

        yield opened
        assert [(tab.outside, len(tab.page.context.pages)) for tab in tabs] == [([], 1)]


def test_a_character_is_made_in_the_browser_and_its_sheet_is_a_download(open_tab):
    tab = open_tab()
    tab.wait_for("Who do you want to be?")
    tab.page.keyboard.type("Søren Webster")
    tab.press("Control+f", "Ready to play")
    tab.press("Enter", "Layout")
    download = tab.download()
    assert download.suggested_filename == "søren-webster.pdf"
    assert "Søren Webster" in pdf_text(download.path())
    assert [each.build.name for each in stored()] == ["Søren Webster"]


def test_four_character_files_are_one_download(open_tab, muster):
    muster("npc", "-n", 4, "--seed", 1)
    tab = open_tab()
    tab.wait_for("NPC")
    tab.page.keyboard.press("*")
    tab.press("x", "Format")
    assert len(zipfile.ZipFile(tab.download().path()).namelist()) == 4


def test_thirty_large_downloads_in_a_row_arrive_whole(open_tab, muster, tmp_path):
    muster("npc", "-n", 30, "--seed", 1)
    noise = random.Random(0)
    letters = [chr(point) for point in range(0x4E00, 0x9FA0)]  # So many that the notes hardly compress.
    builds = [each.build.tables() | {"notes": "".join(noise.choices(letters, k=20_000))} for each in stored()]
    (tmp_path / "wordy.json").write_text(json.dumps(builds), encoding="utf-8")
    muster("import", "wordy.json", "--on-conflict", "replace")
    tab = open_tab()
    tab.wait_for("NPC")
    tab.page.keyboard.press("*")
    for _ in range(30):
        tab.press("x", "Format")
        with zipfile.ZipFile(tab.download().path()) as archive:
            assert (len(archive.namelist()), archive.testzip()) == (30, None)
            assert sum(each.compress_size for each in archive.infolist()) > 1_000_000
        tab.press("Enter", "Gamemaster")


def test_a_download_that_is_not_kept_says_so(port):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/download/" + "0" * 32)
    response = connection.getresponse()
    assert (response.status, b"no longer kept" in response.read()) == (404, True)


def test_a_page_of_another_site_cannot_open_the_app(port):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/ws", headers={"Origin": "http://elsewhere.invalid"})
    assert connection.getresponse().status == 403


def test_a_port_in_use_is_named(port):
    assert (
        f"port {port}"
        in subprocess.run(
            [sys.executable, "-m", "muster", "serve", "--port", str(port)], capture_output=True, text=True, check=False
        ).stderr
    )
