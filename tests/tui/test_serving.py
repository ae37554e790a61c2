"""`muster serve` in a real browser."""

import http.client
import shutil
import socket
import subprocess
import sys
import time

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


@pytest.mark.skipif(not CHROMIUM, reason="It needs Chromium.")
def test_a_character_is_made_in_the_browser_and_its_sheet_is_a_download(port):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page()
        address, drawn = f"http://127.0.0.1:{port}", []
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.on("websocket", lambda opened: opened.on("framereceived", lambda frame: drawn.append(str(frame))))

        def wait_for(text):
            for _ in range(300):
                if text in "".join(drawn):
                    return page.wait_for_timeout(300)
                page.wait_for_timeout(100)
            pytest.fail(f"{text!r} was never drawn")

        page.goto(address)
        wait_for("Who do you want to be?")
        page.locator(".xterm-helper-textarea").focus()
        page.keyboard.type("Webster")
        page.keyboard.press("F5")
        wait_for("Save and print")
        page.keyboard.press("Enter")
        wait_for("Record sheet")
        with page.expect_download() as arrival:
            page.keyboard.press("Enter")
        assert arrival.value.suggested_filename == "webster.pdf"
        assert "Webster" in pdf_text(arrival.value.path())
    assert [each.build.name for each in stored()] == ["Webster"]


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
