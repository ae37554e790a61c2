"""What the roster remembers of the lists that went out and came back, so that only what is new in one is taken."""

from collections.abc import Mapping
from contextlib import suppress

from muster.character.model.log import Status
from muster.character.model.record import Record
from muster.errors import FieldError
from muster.roster.records import Contents
from muster.rules.normalize import validate

_KEY = "lists_seen"
"""In the roster's `meta`, by character. It has only those whom a list showed as hurt or fallen."""


class ListsSeen(Record):
    hits: int = 0
    """In the unit list that was last exported."""
    lethal: int = 0
    bruise: int = 0
    status: Status = "active"
    """These three, in the table that was last exported."""
    merged: str = ""
    """The `own_news_id` of the last list that was merged since."""


def _stored(contents: Contents) -> dict[str, object]:
    stored = contents.meta.get(_KEY)
    return stored if isinstance(stored, dict) else {}


def lists_seen(contents: Contents, key: str) -> ListsSeen:
    with suppress(FieldError):
        return validate(ListsSeen, _stored(contents).get(key, {}))
    return ListsSeen()


def remember(contents: Contents, seen: Mapping[str, ListsSeen]) -> None:
    tables = _stored(contents) | {key: each.model_dump(exclude_defaults=True) for key, each in seen.items()}
    contents.set_meta(_KEY, {key: each for key, each in tables.items() if each and key in contents.characters} or None)
