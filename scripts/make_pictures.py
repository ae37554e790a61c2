"""Remakes the README's recording and the manual's screenshots, by pressing keys in the real app."""

import asyncio
import io
import os
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from muster import Dice
from muster.session.session import Session
from muster.tui.app import MusterApp

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (124, 34)
WIDTH = 1240
SEED = 5
# Keys to press, and the seconds for which the screen is then shown.
RECORDING = [
    ([], 1.0),
    *(([letter], 0.09) for letter in "Hana Ito"),
    (["down", "down"], 1.8),
    (["enter"], 2.0),
    (["tab"], 2.0),
    (["tab"], 2.6),
    (["tab"], 3.0),
]


def screenshot(app: MusterApp) -> Image.Image:
    svg = app.export_screenshot(title="muster").replace("Fira Code", "DejaVu Sans Mono")
    svg = svg.replace("<text ", '<text xml:space="preserve" ')
    command = ["rsvg-convert", "-b", "white", "-w", str(WIDTH)]
    png = subprocess.run(command, input=svg.encode(), capture_output=True, check=True).stdout
    return Image.open(io.BytesIO(png)).convert("RGB")
