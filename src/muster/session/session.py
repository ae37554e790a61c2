"""The roster and the rules in force. The models load only when something needs them."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from muster.errors import InputError
from muster.home import home_folder
from muster.roster.settings import Settings
from muster.roster.store import Roster

if TYPE_CHECKING:
    from muster.rules.book import HouseRules, Rules


class Session:
    def __init__(self, rules_file: Path | None = None) -> None:
        self.rules_file = rules_file
        self.home = home_folder()
        self.roster = Roster(self.home)
        self.settings = Settings(self.home)

    @cached_property
    def given_rules(self) -> "Rules":
        """The built-in rules, and the file of --rules if there is one."""
        from muster.rules.house import load_rules

        return load_rules(self.rules_file)

    @cached_property
    def rules(self) -> "Rules":
        """For new characters. Without --rules, house rules chosen in the app count too."""
        from muster.rules.house import load_rules

        chosen = self.settings.get("house_rules")
        if self.rules_file or not chosen:
            return self.given_rules
        try:
            return load_rules(chosen)
        except InputError as error:
            raise InputError(error.cause, f"{error.mend} Or choose other house rules in the app.") from None

    def choose_rules(self, path: Path | None) -> "Rules":
        from muster.rules.house import load_rules

        rules = load_rules(path)
        self.settings.set("house_rules", str(path.absolute()) if path else "")
        self.rules = rules
        return rules

    def rules_for(self, carried: "HouseRules | None") -> "Rules":
        """A character's own house rules win, unless --rules is a new edition of them: one with the same name."""
        from muster.rules.house import rules_with

        given = self.given_rules
        if carried is None or (given.house and given.house.name == carried.name):
            return given
        return rules_with(carried)
