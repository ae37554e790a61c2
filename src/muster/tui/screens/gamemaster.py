"""The gamemaster's screen."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rich.text import Text

from muster.character.figures import full_name, pilot_skills
from muster.errors import MusterError
from muster.roster.listing import force_entries
from muster.roster.store import Contents
from muster.session.forces import load_force
from muster.styles import STYLES
from muster.tui.dialogs import Picker
from muster.tui.page import BACK, Page
from muster.tui.screens import generators
from muster.tui.screens.files import house_rules_form
from muster.tui.screens.force import ForcePage
from muster.tui.widgets.rows import Lines, Row, heading


class GamemasterPage(Page):
    HELP = "NPCs are whole characters, and go to the roster. To award a party, mark it there with Space and press A."
    TABS = ("Gamemaster",)
    BINDINGS = [BACK]
    contents: Contents

    def load(self) -> None:
        self.contents = self.app.session.roster.read()

    def rows(self) -> Iterator[Row]:
        settings = self.app.session.settings

        yield heading("Roll")
        yield Row(
            "A force…",
            "",
            self.app.opening(partial(generators.force_form, self.app)),
            "A lance, company, battalion or regiment of named pilots.",
        )
        yield Row(
            "NPCs…",
            "",
            self.app.opening(partial(generators.npc_form, self.app)),
            "One particular officer, or a thousand graduates.",
        )
        yield Row(
            "A scenario…",
            "",
            self.app.opening(partial(generators.scenario_form, self.app)),
            "Its type, its mapsheets and both forces.",
        )
        yield heading("This table")
        chosen = self.app.session.rules_file or settings.get("house_rules")
        about = f"One file of changes to the rules, for new characters and NPCs.\n{chosen}"
        yield Row(
            "House rules…", Path(chosen).name or "none", self.app.opening(partial(house_rules_form, self.app)), about
        )
        about = "Another rule set's figures on cards and rosters, and its promotions on a character's page."
        yield Row("Fan rule set…", settings.get("style") or "none", self._pick_style, about)
        forces = force_entries(self.contents)
        yield heading("Forces", "" if forces else "none yet")
        for force in reversed(forces):
            value = f"{len(force.seats):>3} {force.experience}"
            yield Row(force.name, value, partial(self._open, force.id), partial(self._preview, force.id), key=force.id)

    def _preview(self, key: str) -> Lines:
        try:
            order = load_force(self.app.session, self.contents, key)
        except MusterError as error:
            return [Text(f"! {error}", "warning")]
        pilots = [f"{pilot_skills(pilot)} {full_name(pilot)}" for pilot in order.everyone()]
        return [Text(order.force.name, "heading"), order.facts(), *pilots]

    def _open(self, key: str) -> None:
        self.app.push_screen(ForcePage(load_force(self.app.session, self.contents, key)))

    def _pick_style(self) -> None:
        settings = self.app.session.settings
        names = {"": "None"} | {key: style().name for key, style in STYLES.items()}
        rows = [
            Row(name, "", partial(settings.set, "style", key), "", key == settings.get("style"))
            for key, name in names.items()
        ]
        self.app.push_screen(Picker("Fan rule set", rows))
