"""The picker of machines: the whole catalogue, narrowed by typing."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from textual.content import Content

from muster.errors import MusterError
from muster.rules.machines.catalogue import Machines
from muster.rules.machines.names import HOW_TO_ADD
from muster.rules.schema.base import LONGEST_NAME, MachineKind
from muster.search import words
from muster.text import amount_text, clean_text, joined
from muster.tui.kit.choices import Choice, pick
from muster.tui.kit.picker import Picker
from muster.tui.kit.text import MUTED, Columns, TableColumn, styled

COLUMNS = Columns(
    TableColumn("Machine, and its weapons"),
    TableColumn("Weight", 8, right=True),
    TableColumn("Speed", 7, right=True),
    TableColumn("Year", 4, right=True),
    TableColumn("BV", 5, right=True),
)
_LINES = 20
_MOST_SHOWN = 60
"""A longer list would slow every key, and nobody scrolls through thousands."""


def machine_choice(machines: Machines, name: str, take: Callable[[str], None]) -> Choice:
    """A design's two lines. It is read only when they come into view."""

    def paint(width: int) -> list[Content]:
        machine = machines[name]
        cells = [name, machine.weight, machine.speed, str(machine.year or ""), amount_text(machine.battle_value)]
        carried = joined("banned" if machine.disabled else machine.noun, machine.armament, by=": ")
        return [*COLUMNS.row(cells, width), styled(f"  {carried}", MUTED).truncate(width, ellipsis=True)]

    def about(width: int) -> list[str]:
        return [line for line in machines[name].article if line]

    return Choice(("machine", name), paint, partial(take, name), name, about, height=2)


class MachinePicker(Picker):
    """Before anything is typed it lists the `usual` designs and then the rest. `others` are further choices."""

    def __init__(
        self,
        title: str,
        machines: Machines,
        take: Callable[[str], None],
        *,
        kinds: Collection[MachineKind] = (),
        usual: Sequence[str] = (),
        others: Iterable[Choice] = (),
    ) -> None:
        super().__init__(title, others, COLUMNS)
        self.lines = _LINES
        self._machines, self._take, self._kinds, self._usual = machines, take, kinds, usual

    def fitting(self, typed: str) -> list[Choice]:
        found = self._machines.search(typed, self._kinds)
        if not words(typed):
            found = list(dict.fromkeys([*self._usual, *found]))
        shown = [self.closing(machine_choice(self._machines, name, self._take)) for name in found[:_MOST_SHOWN]]
        if more := len(found) - len(shown):
            note = styled(f"And {more:,} more. Type part of a name, a weapon or a class to find them.", MUTED)
            shown.append(Choice(None, lambda width: [note.truncate(width, ellipsis=True)]))
        others = super().fitting(typed)
        if not words(typed):
            return [*shown, *others]
        return [*others, *shown, *([] if more else self._as_typed(typed))]

    def _as_typed(self, typed: str) -> list[Choice]:
        """A design that Muster lacks is taken by name, and never as the nearest that it has."""
        try:
            name = clean_text(typed.strip(), LONGEST_NAME)
        except MusterError:
            return []
        if self._machines.names.candidates(name):
            return []
        about = f"Muster has no figures for a design of this name, so it is printed as typed. {HOW_TO_ADD}"
        return [self.closing(pick(f"“{name}”, by name only", partial(self._take, name), "", about))]
