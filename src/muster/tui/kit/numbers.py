"""The one rule for typed numbers: digits typed in a row make one number, which replaces the one that was there."""

from collections.abc import Hashable
from math import inf

from textual.widgets import Input


class NumberBox(Input):
    def on_click(self) -> None:
        self.select_all()


class TypedDigits:
    """The same for the cells of a grid."""

    def __init__(self) -> None:
        self._cell: Hashable = None
        self._number = 0

    def add(self, digit: int, cell: Hashable, most: float = inf) -> int:
        """Returns the number so far. A digit that would take it past `most` begins another."""
        longer = 10 * self._number + digit
        self._number = longer if cell == self._cell and longer <= most else digit
        self._cell = cell
        return self._number

    def end(self) -> None:
        """Call it for any other key, and for a click."""
        self._cell = None
