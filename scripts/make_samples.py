"""Remakes the sample sheets, the manual's pictures and its list of rulings, by driving the real program."""

import asyncio
import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from muster import Dice, load_rules
from muster.rules.reference import articles
from muster.session.session import Session
from muster.tui.app import MusterApp

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"
SAMPLES = {
    "sheet": "sheet --kind pc --service-record -o",
    "cards": "sheet --force iron --layout cards -o",
    "roster": "sheet --force iron --layout roster -o",
    "blank": "sheet --blank -o",
    "briefing": "scenario --type extraction --seed 3 --no-save --pdf",
}
SCREENS = {
    "wizard": [*"nHana Ito", "down", "enter", "down", "2", "ctrl+n", "ctrl+n", "enter", "end", *["up"] * 4],
    "mech": [*"nHana Ito", "down", "enter", "ctrl+r", "escape", "down", "down", "down"],
    "force": ["g", "end", "enter", "down", "down"],
}


def muster(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "muster", *arguments], check=True, stdout=subprocess.DEVNULL)


def save_picture(picture: Image.Image, name: str) -> None:
    picture.convert("RGB").quantize(64).save(IMAGES / f"{name}.png", optimize=True)


def make_sheets() -> None:
    muster("import", ROOT / "scripts" / "sample-character.toml")
    company = ["--size", "company", "--regiment", "2nd Sword of Light", "--experience", "veteran"]
    muster("force", *company, "--name", "Iron Company", "--seed", "12")
    for name, command in SAMPLES.items():
        muster(*command.split(), ROOT / "sheets" / f"sample-{name}.pdf", "--paper", "a4")
    for name in ("sheet", "roster"):
        save_picture(pypdfium2.PdfDocument(ROOT / "sheets" / f"sample-{name}.pdf")[0].render(1.6).to_pil(), name)


async def make_screenshot(name: str, keys: list[str]) -> None:
    app = MusterApp(Session(), dice=Dice(1))
    async with app.run_test(size=(110, 32)) as pilot:
        await pilot.pause(1)
        await pilot.press(*keys)
        await pilot.pause(0.2)
        svg = (
            app.export_screenshot()
            .replace("Fira Code", "DejaVu Sans Mono")
            .replace("<text ", '<text xml:space="preserve" ')
        )
    for draft in (app.session.home / "drafts").glob("*"):
        draft.unlink()
    png = subprocess.run(["rsvg-convert", "-b", "white"], input=svg.encode(), capture_output=True, check=True).stdout
    save_picture(Image.open(io.BytesIO(png)), name)


def write_rulings() -> None:
    page = ROOT / "docs" / "rulings.md"
    head = "".join(page.read_text(encoding="utf-8").partition("-->")[:2])
    rulings = [
        f"- **{each.title}.** {' '.join(each.lines)}" for each in articles(load_rules()) if each.kind == "ruling"
    ]
    page.write_text("\n".join([head, "", *rulings, ""]), encoding="utf-8")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["MUSTER_HOME"] = home
        make_sheets()
        for name, keys in SCREENS.items():
            asyncio.run(make_screenshot(name, keys))
    write_rulings()
