"""Starts the app from the command line."""

import os
import sys

from muster.errors import InputError
from muster.session.session import Session


def open_app(session: Session, *, new: bool = False, edit: str | None = None) -> None:
    is_served = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    if not (is_served or (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())):
        mend = "Run it in one, or use 'muster serve'. 'muster --help' lists the commands that need none."
        raise InputError("The app needs a terminal.", mend)
    from muster.tui.app import MusterApp

    app = MusterApp(session, new=new, edit=edit, is_served=is_served)
    app.run()
    if app.failure:
        raise app.failure
    if app.return_code:
        sys.exit(app.return_code)
