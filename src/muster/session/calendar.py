"""The table's one current date, which new entries of every log take."""

import datetime
from contextlib import suppress

from muster.errors import InputError, MusterError
from muster.roster.store import Contents
from muster.session.session import Session


class RunsBackwards(MusterError):
    """A date is earlier than the day already reached. Ask, and try again with `backdate`."""


def parse_date(text: str) -> datetime.date:
    with suppress(ValueError):
        return datetime.datetime.strptime(text.strip(), "%Y-%m-%d").date()
    raise InputError(f"{text[:40]!r} is not a date.", "Give it as year, month and day, such as 3059-01-31.")


def table_date(contents: Contents) -> datetime.date | None:
    """None until a date is first given: each log then goes by its own last day."""
    with suppress(ValueError):
        return datetime.date.fromisoformat(str(contents.meta.get("date")))
    return None


def put_table_date(contents: Contents, day: datetime.date | None) -> None:
    contents.set_meta("date", day.isoformat() if day else None)


def set_table_date(session: Session, day: datetime.date | None) -> None:
    with session.transaction() as contents:
        put_table_date(contents, day)
