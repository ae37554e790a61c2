"""Remakes the README's recording and the manual's screenshots, by pressing keys in the real app."""

import asyncio
import io
import os
import subprocess
import tempfile
from pathlib import Path

from make_samples import fill_roster
from PIL import Image

from muster import Dice
from muster.session.session import Session
from muster.tui.app import MusterApp

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (126, 40)
WIDTH = 1200
SEED = 5
# Keys to press, and the seconds for which the screen is then shown.
RECORDING = [
    ("", 0.8),
    ("H a", 0.15),
    ("n a", 0.15),
    ("space I", 0.15),
    ("t o", 0.4),
    ("down down", 1.8),
    ("enter", 1.8),  # Priorities
    ("tab", 1.8),  # Attributes
    ("tab", 2.2),  # School
    ("tab", 2.0),
    ("enter", 3.0),  # The entrance roll
    ("tab", 1.8),  # Skills
    ("tab tab tab", 1.8),  # Regiment
    ("tab", 1.5),  # 'Mech
    ("tab enter", 2.0),
    ("enter", 2.2),
    ("tab", 2.5),  # Life
    ("tab", 1.5),  # Kit
    ("tab", 5.0),  # Review
]
SCREENSHOTS = {
    "force": "tab enter down",
    "editor": "slash t a i minus i enter e down down down down right b l a enter 5",
}


def screenshot(app: MusterApp) -> Image.Image:
    svg = app.export_screenshot(title="muster").replace("Fira Code", "DejaVu Sans Mono")
    svg = svg.replace("<text ", '<text xml:space="preserve" ')
    command = ["rsvg-convert", "-b", "white", "-w", str(WIDTH)]
    png = subprocess.run(command, input=svg.encode(), capture_output=True, check=True).stdout
    return Image.open(io.BytesIO(png)).convert("RGB")


async def frames_of(script: list[tuple[str, float]], *, new: bool = False) -> list[Image.Image]:
    app, frames = MusterApp(Session(), new=new, dice=Dice(SEED)), []
    app.animation_level = "none"
    async with app.run_test(size=SIZE) as pilot:
        while ("Concept" if new else "Roster") not in app.export_screenshot():
            await pilot.pause(0.2)
        await pilot.pause(1)
        for keys, _ in script:
            for key in keys.split():
                await pilot.press(key)
                await pilot.pause(0.4)
            frames.append(screenshot(app).quantize(128, Image.Quantize.FASTOCTREE))
    return frames


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MUSTER_HOME"] = str(Path(home, "player"))
        first, *rest = asyncio.run(frames_of(RECORDING, new=True))
        durations = [round(1000 * seconds) for _, seconds in RECORDING]
        first.save(IMAGES / "wizard.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)

        os.environ["MUSTER_HOME"] = str(Path(home, "gamemaster"))
        fill_roster()
        for name, keys in SCREENSHOTS.items():
            asyncio.run(frames_of([(keys, 0)]))[-1].save(IMAGES / f"{name}.png", optimize=True)
