"""What a screen puts in its list. Reasons and details are functions, asked only of the rows in view."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.console import RenderableType

Act = Callable[[], object]
Lines = Sequence[RenderableType]


class Remedy(NamedTuple):
    text: str
    apply: Act


class Gate(NamedTuple):
    """A choice is closed for as long as its gate gives a reason."""

    reason: Callable[[], str] = str
    remedy: Callable[[], Remedy | None] = lambda: None
    quick_check: Callable[[], bool] | None = None
    """Whether it is open, where that is quicker to tell than the reason."""

    @property
    def is_closed(self) -> bool:
        return not self.quick_check() if self.quick_check else bool(self.reason())


OPEN = Gate()


def closed(reason: str) -> Gate:
    return Gate(lambda: reason)


class Cell(NamedTuple):
    """One of the values side by side in a row. Left and right choose the neighbours of the chosen one."""

    text: str
    act: Act | None = None
    chosen: bool = False
    gate: Gate = OPEN


@dataclass(slots=True)
class Row:
    label: str
    value: str = ""
    act: Act | None = None
    detail: Callable[[], Lines] | str = ""
    chosen: bool | None = None
    """Shown as a full or an empty circle; None for a row that is not a choice."""
    cells: Sequence[Cell] | Callable[[], Sequence[Cell]] = ()
    gate: Gate = OPEN
    key: Hashable = None
    """The cursor stays with this when the list changes. By default it is the label."""
    style: str = ""

    @property
    def identity(self) -> Hashable:
        return self.label if self.key is None else self.key

    @property
    def is_heading(self) -> bool:
        return self.style == "heading"

    def made_cells(self) -> Sequence[Cell]:
        if callable(self.cells):
            self.cells = self.cells()
        return self.cells


def heading(label: str, value: str = "") -> Row:
    return Row(label, value, style="heading")
