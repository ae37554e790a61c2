"""Where Muster keeps a user's things."""

import os
import sys
from pathlib import Path


def home_folder() -> Path:
    """The folder that the manual names. It is spelt out here, since a library's choice can change with an upgrade."""
    if chosen := os.environ.get("MUSTER_HOME"):
        return Path(chosen).expanduser().absolute()
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "muster"
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "muster"
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (data if data.is_absolute() else Path.home() / ".local" / "share") / "muster"
