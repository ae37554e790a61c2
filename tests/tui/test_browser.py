"""`muster serve` in a real browser."""

import json
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support import pdf_text, stored
from tests.tui.serving import serving

CHROMIUM = shutil.which("chromium")


class Tab:
    """The app in Chromium. Nothing here clicks: the keys must work from the start."""

    def __init__(self, page, address):
        self.page, self._drawn, self.outside = page, [], []

        def keep_out(route):
            self.outside.append(route.request.url)
            route.abort()

        page.route(lambda url: not url.startswith(address.partition("?")[0]), keep_out)
        page.on("websocket", lambda opened: opened.on("framereceived", lambda frame: self._drawn.append(str(frame))))
        page.goto(address, wait_until="commit")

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
def open_tab():
    if not CHROMIUM:
        pytest.skip("It needs Chromium.")
    from playwright.sync_api import sync_playwright

    with serving() as server, sync_playwright() as playwright:
        # Playwright turns the pop-up blocker off unless told not to.
        browser = playwright.chromium.launch(executable_path=CHROMIUM, ignore_default_args=["--disable-popup-blocking"])
        tabs = []

        def opened():
            tabs.append(Tab(browser.new_page(viewport={"width": 1000, "height": 640}), server.address))
            return tabs[-1]

        yield opened
        assert [(tab.outside, len(tab.page.context.pages)) for tab in tabs] == [([], 1)]


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_name_typed_while_the_page_loads_loses_no_letter(open_tab):
    tab = open_tab()
    tab.page.wait_for_function("typeof held !== 'undefined'", polling=1)
    tab.page.keyboard.type("Tomoe Kurita of Luthien", delay=40)
    tab.wait_for("Who do you want to be?")
    tab.press("Control+f", "Ready to play")
    tab.press("Enter", "Layout")
    assert [each.build.name for each in stored()] == ["Tomoe Kurita of Luthien"]


@pytest.mark.slow
def test_four_character_files_are_one_download(open_tab, muster):
    muster("npc", "-n", 4, "--seed", 1)
    tab = open_tab()
    tab.wait_for("NPC")
    tab.page.keyboard.press("*")
    tab.press("x", "Format")
    assert len(zipfile.ZipFile(tab.download().path()).namelist()) == 4


@pytest.mark.slow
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
