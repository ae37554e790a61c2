"""Where Muster keeps a user's things."""

import os
from pathlib import Path


def home_folder() -> Path:
    if chosen := os.environ.get("MUSTER_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("muster", appauthor=False)
