"""How long work tells whoever is waiting for it."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Told how many are done, of how many."""


def no_progress(done: int, total: int) -> None:
    """Do nothing, for callers that show no progress."""
