"""What the user has chosen once in the app."""

import json
from pathlib import Path
from typing import Literal

from muster.files import retry_while_in_use, write_atomically

Setting = Literal["house_rules", "theme", "style", "paper", "font"]


class Settings:
    def __init__(self, home: Path) -> None:
        self._path = home / "settings.json"

    def _read(self) -> dict[str, object]:
        try:
            values = json.loads(retry_while_in_use(self._path.read_bytes))
        except (OSError, ValueError, RecursionError):
            return {}
        return values if isinstance(values, dict) else {}

    def get(self, name: Setting) -> str:
        value = self._read().get(name)
        return value if isinstance(value, str) else ""

    def set(self, name: Setting, value: str) -> None:
        if value != self.get(name):
            write_atomically(self._path, json.dumps(self._read() | {name: value}, indent=2).encode())
