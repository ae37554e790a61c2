"""Schools side by side."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Select

from muster.character.choices.overview import SchoolOverview
from muster.dice import percent
from muster.rules.book import Rules
from muster.rules.dossiers import school_dossier
from muster.tui.shell.dialogs import HELP_KEYS, Dialog, button, frame
from muster.tui.shell.fields import Dropdown
from muster.tui.views.ink import Words, ink, side_by_side, stacked
from muster.tui.views.pane import Pane
from muster.tui.wizard.dossier import gains, listing, school_costs, specialties

_GAP = 2


class SchoolComparison(Dialog):
    AUTO_FOCUS = "Dropdown"
    BINDINGS = [
        *HELP_KEYS,
        Binding("down,pagedown", "read(1)", "Read on", show=False),
        Binding("up,pageup", "read(-1)", "Read back", show=False),
    ]

    def __init__(self, schools: Sequence[SchoolOverview], first: int, count: int, rules: Rules) -> None:
        super().__init__()
        self._schools, self._rules = schools, rules
        labels = [overview.school.label for overview in schools]
        self._dropdowns = [Dropdown(labels, (first + column) % len(labels)) for column in range(count)]
        self._pane = Pane()

    def compose(self) -> ComposeResult:
        with frame("Compare schools") as box:
            box.border_subtitle = "←→ another school · tab the next column · ↑↓ scroll"
            yield Horizontal(*self._dropdowns, classes="strip")
            yield self._pane
            yield Horizontal(button("Close", "cancel", primary=True), classes="buttons")

    def on_mount(self) -> None:
        self._pane.paint(self._table)

    def on_select_changed(self, event: Select.Changed) -> None:
        self._pane.paint(self._table)

    def _table(self, width: int) -> list[Words]:
        shown = [self._schools[dropdown.selection or 0] for dropdown in self._dropdowns]
        column = (width + _GAP) // len(shown) - _GAP
        rows = zip(*(self._cells(overview, column) for overview in shown), strict=True)
        return stacked(side_by_side(cells, [column] * len(shown), _GAP) for cells in rows)

    def _cells(self, overview: SchoolOverview, width: int) -> list[list[Words]]:
        dossier = school_dossier(overview.key, self._rules)
        odds = "No entrance roll" if overview.chance is None else f"{percent(overview.chance)} to pass its roll"
        return [
            [ink(dossier.known_for, "bold"), odds],
            listing("It gives", gains(overview.school.terms, self._rules) or ["Nothing extra."], width),
            listing("It costs", school_costs(overview, self._rules), width),
            listing("It teaches", [specialties(overview)], width),
            [dossier.place],
        ]

    def action_read(self, pages: int) -> None:
        self._pane.turn_page(pages)
