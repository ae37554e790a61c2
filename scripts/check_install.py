"""Installs Muster from a wheel and from a git URL, each into a clean environment outside the checkout, and tries it."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OPENS_THE_WIZARD = """
import asyncio
from muster.session.session import Session
from muster.tui.app import MusterApp

async def main():
    app = MusterApp(Session(), new=True)
    async with app.run_test() as pilot:
        for _ in range(200):
            await pilot.pause(0.1)
            if "Concept" in app.export_screenshot():
                return
    raise SystemExit("The wizard did not open.")

asyncio.run(main())
"""


def try_out(requirement: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    scripts = folder / ("Scripts" if sys.platform == "win32" else "bin")
    for command in (
        [scripts / "python", "-m", "pip", "install", "-q", requirement],
        [scripts / "muster", "npc", "--experience", "veteran", "--pdf", "npc.pdf"],
        [scripts / "muster", "force", "--size", "star", "--faction", "nova-cat", "--arm", "suit", "--name", "Cats"],
        [scripts / "muster", "sheet", "--force", "cats", "--layout", "mech"],
        [scripts / "python", "-c", OPENS_THE_WIZARD],
    ):
        env = os.environ | {"MUSTER_HOME": str(folder / "home"), "PYTHONPATH": ""}
        subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.DEVNULL)
    if not (folder / "npc.pdf").read_bytes().startswith(b"%PDF-"):
        sys.exit(f"{requirement} printed no PDF.")
    print(f"{requirement} installs, opens and prints.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([sys.executable, "-m", "build", "-q", "--outdir", scratch, ROOT], check=True)
        (wheel,) = Path(scratch).glob("*.whl")
        try_out(str(wheel), Path(scratch, "from-wheel"))
        if (ROOT / ".git").exists():
            try_out(f"git+{ROOT.as_uri()}", Path(scratch, "from-git"))
