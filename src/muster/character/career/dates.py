"""When each entry of a log falls."""

import datetime
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from muster.character.model import log


class Moment(NamedTuple):
    day: datetime.date
    """On which the entry falls."""
    reached: datetime.date
    """The character's present day afterwards, on which an undated entry falls."""
    runs_backwards: bool = False


def end_of(entry: log.LogEntry, day: datetime.date) -> datetime.date:
    return log.months_later(day, entry.months) if isinstance(entry, log.MonthsPass | log.YearsOfService) else day


def moments(entries: Iterable[log.LogEntry]) -> Iterator[Moment]:
    """An entry that runs backwards keeps its date, but takes no later entry back with it.

    Until some date is given, the first day is only a default, and a campaign may begin before it. The end of years of
    service is no more binding: a generated veteran's run up to that default.
    """
    reached, earliest = log.FIRST_DAY, log.EARLIEST_START
    for entry in entries:
        day = entry.date or reached
        end = end_of(entry, day)
        runs_backwards = day < earliest
        reached = max(reached, end) if runs_backwards else end
        if isinstance(entry, log.MonthsPass):
            earliest = max(earliest, end)
        elif entry.date:
            earliest = max(earliest, day)
        yield Moment(day, reached, runs_backwards)
