"""How the main screens look. They show only the worked examples: no dice, ids, paths or real dates.

After a change that is meant: pytest tests/tui/test_snapshots.py --snapshot-update
"""

import pytest

from muster.dice import Dice
from muster.session.session import Session
from muster.tui.app import MusterApp
from tests.tui.driving import User

SMALL, LARGE = (80, 24), (140, 42)
SCREENS = {
    "roster": (SMALL, "space"),
    "print": (SMALL, "f3 end p"),
    "career": (LARGE, "end enter tab tab"),
    "editor": (SMALL, "end e down down down down left b l a enter 5"),
    "force": (LARGE, "f3 tab enter"),
    "results": (SMALL, "tab a 3"),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_screen(screen, party, muster, snap_compare):
    muster("force", "--name", "Iron Chrysanthemum", "--pilot", "akiko", "--pilot", "samir", "--pilot", "toshiro")
    if screen == "editor":
        muster("award", "akiko", "--adventure-points", 1)  # Without a career, Edit opens the wizard.
    size, keys = SCREENS[screen]
    app = MusterApp(Session(), dice=Dice(1))
    app.animation_level = "none"

    async def go_there(pilot):
        user = User(app, pilot)
        await user.press(*keys.split())
        await user.rest()

    assert snap_compare(app, terminal_size=size, run_before=go_there)
