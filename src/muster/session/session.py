"""The roster, the rules in force, and what the user has chosen once in the app."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Literal

from muster.errors import InputError
from muster.files import home_folder, retry_while_in_use, write_atomically
from muster.roster.records import Contents
from muster.roster.store import Roster
from muster.rules.book import HouseRules, Rules
from muster.rules.house import load_rules, rules_with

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


class Session:
    def __init__(self, rules_file: Path | None = None, warn: Callable[[str], object] = lambda notice: None) -> None:
        self.rules_file = rules_file
        self.warn = warn
        """Tells the user of whatever happened beyond what they asked for."""
        self.home = home_folder()
        self.roster = Roster(self.home)
        self.settings = Settings(self.home)

    @contextmanager
    def transaction(self) -> Iterator[Contents]:
        """Change the roster, and then tell the user of any notices. Only this package's use cases call it."""
        with self.roster.transaction() as contents:
            yield contents
        for notice in dict.fromkeys(contents.notices):
            self.warn(notice)

    @cached_property
    def given_rules(self) -> Rules:
        """The built-in rules, and the file of --rules if there is one."""
        return self._load_rules(self.rules_file)

    @cached_property
    def rules(self) -> Rules:
        """The rules for new characters. Without --rules, house rules chosen in the app count too."""
        chosen = self.settings.get("house_rules")
        if self.rules_file or not chosen:
            return self.given_rules
        try:
            return self._load_rules(Path(chosen))
        except InputError as error:
            raise InputError(error.cause, f"{error.hint} Or choose other house rules in the app.") from None

    def choose_rules(self, path: Path | None) -> Rules:
        rules = self._load_rules(path)
        self.settings.set("house_rules", str(path.absolute()) if path else "")
        self.rules = rules
        return rules

    def _load_rules(self, path: Path | None) -> Rules:
        rules = load_rules(path)
        for warning in rules.warnings:
            self.warn(warning)
        return rules

    def rules_for(self, carried: HouseRules | None) -> Rules:
        """The rules to read a file or a force by. Its own win, unless it has none or --rules is a new edition."""

        if carried is None or self.has_edition_of(carried):
            return self.given_rules
        return rules_with(carried)

    def has_edition_of(self, carried: HouseRules | None) -> bool:
        """Whether --rules declares the same name. A file's own name says nothing: many are house-rules.toml."""
        given = self.given_rules
        return (
            carried is not None
            and given.house_is_named
            and given.house is not None
            and given.house.name == carried.name
        )
