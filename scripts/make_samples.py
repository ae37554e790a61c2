"""Remakes the sample sheets, their pictures and the manual's list of rulings, by running the real program."""

import os
import subprocess
import sys
import tempfile
import tomllib
from itertools import chain
from pathlib import Path

import pypdfium2

from muster import load_rules
from muster.rules.prose.articles import articles

ROOT = Path(__file__).parents[1]
SAMPLE_CHARACTER = ROOT / "scripts" / "sample-character.toml"
SAMPLES = {
    "sheet": "sheet --kind pc --service-record --combat-reference -o",
    "mech": "sheet --force iron --layout mech -o",
    "machines": "sheet --tag machines --layout mech --battle-reference -o",
    "cast": "sheet --tag cast --layout cast -o",
    "cards": "sheet --force iron --layout cards -o",
    "roster": "sheet --force iron --layout roster -o",
    "blank": "sheet --blank -o",
    "packet": "sheet --scenario wolcott --layout packet -o",
    "players-packet": "sheet --scenario wolcott --layout packet --players -o",
}
PICTURED = ("sheet", "mech", "cast")


def muster(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "muster", *arguments], check=True, stdout=subprocess.DEVNULL)


def fill_roster() -> None:
    muster("import", SAMPLE_CHARACTER)
    company = ["--size", "company", "--regiment", "2nd Sword of Light", "--experience", "veteran"]
    muster("force", *company, "--name", "Iron Company", "--seed", "12")
    for role in ("isf-agent", "yakuza", "doctor", "technician"):
        muster("npc", "--role", role, "--tag", "cast", "--seed", "1")
    for design in ("Tokugawa Heavy Tank TKG-150", "Warrior Attack Helicopter H-7", "Shilone SL-17", "Kage"):
        muster("npc", "--mech", design, "--experience", "veteran", "--tag", "machines", "--seed", str(len(design)))


def prepare_night() -> None:
    player = tomllib.loads(SAMPLE_CHARACTER.read_text(encoding="utf-8"))["name"]
    muster("force", "--name", "Herons", "--pilot", player, "--fill", "--seed", "5")
    muster(
        "npc",
        "--faction",
        "smoke-jaguar",
        "--name",
        "Dorian",
        "--mech",
        "Ryoken Prime",
        "--rank",
        "star captain",
        "--seed",
        "4",
    )
    muster("set", "dorian", "--notes", "Lost his Bloodname trial last year, and will take any duel that is offered.")
    muster("npc", "--role", "smuggler", "--name", "Ilse Brandt", "--gender", "female", "--seed", "3")
    muster("set", "ilse brandt", "--notes", "She sold the Jaguars the route, and regrets it.")
    words = {
        "--title": "The Bridge at Wolcott",
        "--situation": "The last convoy needs until dawn to cross the river. Your lance is all that covers the bridge.",
        "--notes": "The convoy is a decoy. If the players hold for six turns, Dorian offers a duel for the crossing.",
    }
    battle = ["--defender", "herons", "--lead", "dorian", "--balance", "130", "--type", "hold the line", "--night"]
    muster("scenario", *chain(*words.items()), *battle, "--cast", "dorian", "--cast", "ilse brandt", "--seed", "3")


def make_sheets() -> None:
    for name, command in SAMPLES.items():
        muster(*command.split(), ROOT / "sheets" / f"sample-{name}.pdf", "--paper", "a4", "--overwrite")
    for name in PICTURED:
        page = pypdfium2.PdfDocument(ROOT / "sheets" / f"sample-{name}.pdf")[0].render(1.6).to_pil()
        page.convert("RGB").quantize(64).save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


def write_rulings() -> None:
    page = ROOT / "docs" / "rulings.md"
    head = "".join(page.read_text(encoding="utf-8").partition("-->")[:2])
    rulings = [
        f"- **{each.title}.** {' '.join(each.lines)}" for each in articles(load_rules()) if each.kind == "ruling"
    ]
    page.write_text("\n".join([head, "", *rulings, ""]), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MUSTER_HOME"] = home
        fill_roster()
        prepare_night()
        make_sheets()
    write_rulings()
