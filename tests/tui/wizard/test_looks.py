"""How the wizard looks. It shows a worked example, so no dice or proposals come into it.

After a change that is meant: pytest tests/tui/wizard/test_looks.py --snapshot-update
"""

import pytest

from muster.dice import Dice
from muster.session.session import Session
from muster.tui.app import MusterApp
from tests.tui.wizard.enlisting import Recruit

SMALL, LARGE = (80, 24), (140, 42)
SCREENS = {
    "priorities": (SMALL, "Prior.", ""),
    "entrance": (SMALL, "School", "r"),
    "school": (LARGE, "School", "f3"),
    "review": (LARGE, "Review", ""),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_step(screen, party, snap_compare):
    size, step, keys = SCREENS[screen]
    akiko, *_ = party
    app = MusterApp(Session(), dice=Dice(1), edit=akiko.build.id)
    app.animation_level = "none"

    async def go_there(pilot):
        user = Recruit(app, pilot)
        await user.press("ctrl+r")
        await user.go_to(step)
        await user.press(*keys.split())
        await user.rest()

    assert snap_compare(app, terminal_size=size, run_before=go_there)
