"""Measures Muster beside its baselines, as whole processes with compiled bytecode. See docs/performance.md."""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from terminal import Terminal

import muster

BASELINES = Path(__file__).parent / "baselines"
MUSTER = str(Path(sysconfig.get_path("scripts")) / "muster")
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
F4, ENTER, ESCAPE, NEXT, UNDO, REROLL = "\x1bOS", "\r", "\x1b", "\x0e", "\x1a", "\x04"
# For each step, the keys that reach a row, and the key that changes the build there, if any does without a dialog.
WIZARD_STEPS = {
    "priorities": ([], LEFT),
    "attributes": ([], LEFT),
    "school": (["r", "t", "666", ENTER, ESCAPE], "t"),
    "skills": ([DOWN] * 3, RIGHT),
    "kensai-kami": ([], ""),
    "advantages": ([DOWN], F4),
    "regiment": ([DOWN], ENTER),
    "mech": (["r", ENTER, ENTER], ""),
    "life": ([], REROLL),
    "kit": ([RIGHT], "-"),
}
BACKSPACE = "\x7f"
_SEARCHES = ("shilone", "clan gauss", "kage")
_ONE_SHEET = ("sheet", "--attach", "-o", "one.pdf", "--overwrite")
# Seconds of quiet. A text cursor blinks twice a second, so a longer wait would never end.
_BETWEEN_BLINKS = 0.35


class Result(NamedTuple):
    work: str
    ours: float
    baseline: float
    bar: float
    unit: str = "s"


class Bench:
    def __init__(self, folder: Path, peer: str, before: str, rounds: int) -> None:
        self.folder, self.peer, self.before, self.rounds = folder, peer, before, rounds
        self.peak_megabytes = 0.0

    def env(self, home: str) -> dict[str, str]:
        env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        return env | {"MUSTER_HOME": str(self.folder / home), "LANG": "C.UTF-8"}

    def run(self, *command: str, home: str = "none", fresh: bool = False) -> float:
        if fresh:
            shutil.rmtree(self.folder / home, ignore_errors=True)
        start = time.perf_counter()
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, env=self.env(home), cwd=self.folder, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{command} failed")
        self.peak_megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return time.perf_counter() - start

    def in_turn(self, ours: Callable[[], float], baseline: Callable[[], float]) -> tuple[float, float]:
        """Medians of alternating runs, after one of each to fill the disk cache."""
        pairs = [(ours(), baseline()) for _ in range(self.rounds + 1)][1:]
        return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)

    def _paint(self, command: list[str], text: str) -> float:
        """Seconds until the last of the first screen is drawn."""
        with Terminal(command, self.env("thousand")) as terminal:
            return max(terminal.wait_for(text), terminal.settle(0.7)) - terminal.started

    def paint(self) -> Iterator[Result]:
        self.run(MUSTER, "npc", "-n", "1000", "--seed", "1", home="thousand", fresh=True)
        label = [sys.executable, str(BASELINES / "one_label.py")]
        times = self.in_turn(lambda: self._paint([MUSTER], "Gamemaster"), lambda: self._paint(label, "painted"))
        yield Result("The whole first screen, with 1,000 characters", *times, 2.8)

    def _bare_key(self) -> float:
        with Terminal([sys.executable, str(BASELINES / "bare_list.py")], self.env("none")) as terminal:
            terminal.wait_for("Row 20")
            terminal.settle(0.5)
            return median(terminal.press(key) for key in [DOWN, UP] * self.rounds * 2)

    def search(self) -> Iterator[Result]:
        """Each letter that is typed into the editor's picker of machines, or taken back."""
        bare = self._bare_key()
        self.run(MUSTER, "npc", "--seed", "1", home="search", fresh=True)
        with Terminal([MUSTER], self.env("search") | {"TEXTUAL_ANIMATIONS": "none"}) as terminal:
            terminal.wait_for("Gamemaster")
            for key in ("e", *[DOWN] * 6, ENTER):
                terminal.settle(_BETWEEN_BLINKS)
                terminal.send(key)
            terminal.wait_for("Type to search")
            terminal.settle(_BETWEEN_BLINKS)
            keys = [key for text in _SEARCHES for key in (*text, *BACKSPACE * len(text))]
            took = [terminal.press(key) for key in keys]
        print(f"The slowest key of a search, ms: {1000 * max(took):.0f}", file=sys.stderr)
        yield Result("A key in a search of every design", median(took), bare, 4)

    def against_before(self) -> Iterator[Result]:
        """Against another checkout, whose `src` is `--before`."""
        self.run(MUSTER, "npc", "--seed", "1", home="one", fresh=True)
        compileall.compile_dir(self.before, quiet=1)
        times = self.in_turn(
            lambda: self.run("env", MUSTER, *_ONE_SHEET, home="one"),
            lambda: self.run("env", f"PYTHONPATH={self.before}", MUSTER, *_ONE_SHEET, home="one"),
        )
        yield Result("One sheet, against the other checkout's", *times, 1.1)

    def keys(self) -> Iterator[Result]:
        bare, steps = self._bare_key(), {}
        wizard = [sys.executable, str(Path(__file__).with_name("seeded.py")), "new"]
        with Terminal(wizard, self.env("wizard") | {"TEXTUAL_ANIMATIONS": "none"}) as terminal:
            terminal.wait_for("Concept")
            for key in (DOWN, DOWN, ENTER):  # The concept of a Sun Zhang MechWarrior.
                terminal.settle(_BETWEEN_BLINKS)
                terminal.send(key)
            for step, (approach, change) in WIZARD_STEPS.items():
                terminal.settle(_BETWEEN_BLINKS)
                for key in approach:
                    terminal.press(key)
                if change:
                    steps[step] = median([terminal.press(key) for key in [change, UNDO] * self.rounds * 2][::2])
                terminal.send(NEXT)
        print(
            "Key presses, ms:", ", ".join(f"{step} {1000 * took:.0f}" for step, took in steps.items()), file=sys.stderr
        )
        heaviest = max(steps, key=steps.__getitem__)
        yield Result(f"A key press, heaviest step ({heaviest})", steps[heaviest], bare, 4)

    def _peer(self) -> float:
        shutil.copy(BASELINES / "fighter.py", self.folder)
        return self.run(self.peer, "fighter.py")

    def sheet(self) -> Iterator[Result]:
        self.run(MUSTER, "npc", "--seed", "1", home="one", fresh=True)
        times = self.in_turn(lambda: self.run(MUSTER, *_ONE_SHEET, home="one"), self._peer)
        yield Result("One sheet, cold", *times, 1 / 2.5)

    def mechs(self) -> Iterator[Result]:
        self.run(MUSTER, "npc", "--seed", "1", home="one", fresh=True)
        self.run(MUSTER, "force", "--size", "company", "--seed", "1", home="company", fresh=True)
        times = self.in_turn(
            lambda: self.run(MUSTER, "sheet", "--layout", "mech", "-o", "mechs.pdf", "--overwrite", home="company"),
            lambda: self.run(MUSTER, *_ONE_SHEET, home="one"),
        )
        yield Result("A company's twelve 'Mech sheets, against one character's sheet", *times, 2.5)

    def packet(self) -> Iterator[Result]:
        """A lance against a Star, with a cast of six."""
        self.run(MUSTER, "npc", "--seed", "1", home="one", fresh=True)
        self.run(MUSTER, "force", "--size", "lance", "--name", "Ours", "--seed", "1", home="night", fresh=True)
        self.run(MUSTER, "force", "--size", "star", "--faction", "smoke-jaguar", "--name", "Theirs", home="night")
        cast = []
        for role in ("isf-agent", "yakuza", "doctor", "noble", "technician", "merchant"):
            self.run(MUSTER, "npc", "--role", role, "--name", f"The {role}", "--seed", "1", home="night")
            cast += ["--cast", f"The {role}"]
        self.run(
            MUSTER, "scenario", "--title", "Raid", "--attacker", "Theirs", "--defender", "Ours", *cast, home="night"
        )
        command = (MUSTER, "sheet", "--scenario", "Raid", "--layout", "packet", "-o", "packet.pdf", "--overwrite")
        for whose, options in {"gamemaster's": (), "players'": ("--players", "--side", "defender")}.items():
            times = self.in_turn(
                partial(self.run, *command, *options, home="night"), lambda: self.run(MUSTER, *_ONE_SHEET, home="one")
            )
            yield Result(f"The {whose} packet, against one character's sheet", *times, 2.5)

    def regiment(self) -> Iterator[Result]:
        command = (MUSTER, "force", "--size", "regiment", "--experience", "veteran", "--seed", "1", "--pdf", "all.pdf")
        times = self.in_turn(lambda: self.run(*command, "--overwrite", home="regiment", fresh=True), self._peer)
        yield Result("A regiment rolled, stored and printed", *times, 1.7)

    def help(self) -> Iterator[Result]:
        times = self.in_turn(lambda: self.run(MUSTER, "--help"), lambda: self.run(sys.executable, "-c", "pass"))
        yield Result("`muster --help`", *times, 6)

    def scale(self) -> Iterator[Result]:
        made = [self.run(MUSTER, "npc", "-n", n, "--seed", "1", home=n, fresh=True) for n in ("1000", "10000")]
        yield Result("10,000 NPCs against 1,000: roll and store", made[1], made[0], 11)
        yield Result("10,000 NPCs: memory to roll and store", self.peak_megabytes, 500, 1, "MB")
        times = self.in_turn(
            lambda: self.run(MUSTER, "list", home="10000"), lambda: self.run(MUSTER, "list", home="1000")
        )
        yield Result("10,000 NPCs against 1,000: list", *times, 11)
        self.run(MUSTER, "list", home="10000")
        yield Result("10,000 NPCs: memory to list", self.peak_megabytes, 500, 1, "MB")


def main() -> None:
    names = ["paint", "keys", "search", "sheet", "mechs", "packet", "regiment", "help", "scale"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--peer", default="makesheets", help="the path of dungeonsheets' makesheets")
    parser.add_argument("--before", default="", help="the src folder of an older checkout, to time one sheet against")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    if {"sheet", "regiment"} & set(arguments.only) and not (shutil.which(arguments.peer) and shutil.which("pdftk")):
        parser.error("the peer needs makesheets (pip install dungeonsheets) and pdftk")
    compileall.compile_dir(Path(muster.__file__).parent, quiet=1)
    print("| Work | Muster | Baseline | Ratio | Bar | Holds |\n|---|---|---|---|---|---|")
    holds, chosen = True, [*arguments.only, *["against_before"] * bool(arguments.before)]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.peer, arguments.before, arguments.rounds)
        for result in (result for name in chosen for result in getattr(bench, name)()):
            ratio = result.ours / result.baseline
            holds &= ratio <= result.bar
            figures = f"{result.ours:.3g} {result.unit} | {result.baseline:.3g} {result.unit} | {ratio:.2f}"
            print(
                f"| {result.work} | {figures} | {result.bar:g} | {'yes' if ratio <= result.bar else 'NO'} |", flush=True
            )
    sys.exit(not holds)


if __name__ == "__main__":
    main()
