"""The table's date: setting it, moving it on with a log's entry and back again, and the ages that follow it."""

import datetime
from collections.abc import Iterator
from contextlib import suppress

from dateutil.relativedelta import relativedelta

from muster.character.model.log import EARLIEST_START, FIRST_DAY, months_before, months_later
from muster.errors import InputError
from muster.roster.records import Contents, Stored
from muster.session.session import Session

_EARLIER = "earlier_dates"
"""In the roster's `meta`: the dates that entries have moved the table on from."""
_MOST_REMEMBERED = 20
YEARS_TO_QUERY = 2


def parse_date(text: str) -> datetime.date:
    with suppress(ValueError):
        return datetime.datetime.strptime(text.strip(), "%Y-%m-%d").date()
    raise InputError(f"{text[:40]!r} is not a date.", "Give it as year, month and day, such as 3059-01-31.")


def refuse_real_date(day: datetime.date) -> None:
    if day < EARLIEST_START:
        cause = f"{day} is before {EARLIEST_START.year}, the earliest year that a campaign can have."
        raise InputError(cause, "Give the day in the game, such as 3059-01-31.")


def set_table_date(session: Session, day: datetime.date | None) -> None:
    if day:
        refuse_real_date(day)
    with session.transaction() as contents:
        _set_date(contents, day)
        contents.set_meta(_EARLIER, None)


def move_date_on(contents: Contents, day: datetime.date) -> None:
    """Make an entry's day the table's, if it is later."""
    today = contents.date
    if today is None or day > today:
        contents.set_meta(_EARLIER, [*_earlier_dates(contents), str(today or "")][-_MOST_REMEMBERED:])
        _set_date(contents, day)
        contents.notices.append(f"The table's date is now {day}, and new entries take it.")


def move_date_back(contents: Contents) -> None:
    """Undo `move_date_on`, once every entry of that day is taken back."""
    earlier, today = _earlier_dates(contents), contents.date
    in_use = {day for record in contents.characters.listed() for day in (*_dates_in(record), *_ends_in(record))}
    while earlier and str(contents.date) not in in_use:
        contents.set_meta("date", earlier.pop() or None)
    if contents.date != today:
        contents.set_meta(_EARLIER, earlier)
        contents.notices.append(f"The table's date is {contents.date or 'unset'} again.")
    elif today and earlier and str(today - relativedelta(years=YEARS_TO_QUERY)) >= (earlier[-1] or str(FIRST_DAY)):
        contents.notices.append(
            f"The table's date stays {today}, since other entries have it. If it is wrong, take them back."
        )


def _earlier_dates(contents: Contents) -> list[str]:
    stored = contents.meta.get(_EARLIER)
    return list(map(str, stored)) if isinstance(stored, list) else []


def present_day(contents: Contents, kind: object) -> datetime.date | None:
    """The day on which someone with no dates of their own is of their age. With no date set, NPCs have the default."""
    return contents.date or (FIRST_DAY if kind == "npc" else None)


def _set_date(contents: Contents, day: datetime.date | None) -> None:
    """Before time moves on, those with no date to count their age from are given one."""
    started = []
    for record in contents.characters.raw.values():
        build = record["build"]
        start = present_day(contents, build.get("kind"))
        if day and start and start < day and "age" in build and not (build.get("start_date") or any(_dates_in(record))):
            start = months_before(start, _months_in(record))
            started.append({"id": record["id"], "build": build | {"start_date": str(start)}})
    contents.characters.put_records(started)
    contents.set_date(day)


def _entries_in(record: Stored) -> Iterator[Stored]:
    """A stored log's entries in force. Loading every character to learn them would take seconds."""
    log = record["build"].get("log")
    return (
        each for each in (log if isinstance(log, list) else ()) if isinstance(each, dict) and not each.get("taken_back")
    )


def _dates_in(record: Stored) -> Iterator[str]:
    return (str(entry["date"]) for entry in _entries_in(record) if entry.get("date"))


def _ends_in(record: Stored) -> Iterator[str]:
    """The days up to which months have passed."""
    for entry in _entries_in(record):
        with suppress(ValueError, TypeError, KeyError):
            if entry["kind"] == "months":
                yield str(months_later(datetime.date.fromisoformat(entry["date"]), entry["months"]))


def _months_in(record: Stored) -> int:
    return sum(entry["months"] for entry in _entries_in(record) if isinstance(entry.get("months"), int))
