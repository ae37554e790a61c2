"""What the roster remembers of the lists that went out and came back, so that only what is new in one is taken."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from muster.character.model.log import Status
from muster.character.model.record import Id, Record
from muster.errors import FieldError
from muster.exchange.pilot_lists.pilots import ListedPilot
from muster.roster.records import Contents
from muster.rules.normalize import validate

_KEY = "lists_seen"
"""In the roster's `meta`, by character. It has only those of whom a list has had something to tell."""
_MOST_REMEMBERED = 10


class Shown(Record):
    """How a list showed someone. A unit list has a mark and hits, and a table the rest."""

    mark: str = ""
    hits: int = 0
    lethal: int = 0
    bruise: int = 0
    status: Status = "active"
    squadmates: tuple[Id, ...] = ()
    """Of a squad's leader: its other named troopers in order, whom MegaMek only numbers."""

    @property
    def is_worth_keeping(self) -> bool:
        return bool(self.hits or self.lethal or self.bruise or self.squadmates) or self.status != "active"


class ListsSeen(Record):
    exported: tuple[Shown, ...] = ()
    """The latest last."""
    merged: str = ""
    """The `own_news_id` of the last list that was merged since."""

    def after_export(self, shown: Shown) -> Self:
        exported = (*(each for each in self.exported if each != shown), shown)[-_MOST_REMEMBERED:]
        return self.replace(exported=exported if any(each.is_worth_keeping for each in exported) else (), merged="")

    def as_exported(self, pilot: ListedPilot) -> Shown:
        """How this list showed the pilot when it went out. If nothing tells which export it is, the latest."""
        if pilot.export_mark:
            return next((each for each in self.exported if each.mark == pilot.export_mark), Shown())
        tables = [Shown(), *(each for each in self.exported if not each.mark)]
        unit_lists = [Shown(), *(each for each in self.exported if each.mark)]
        listed = Shown(lethal=pilot.wounds.lethal, bruise=pilot.wounds.bruise, status=pilot.status)
        table = listed if listed in tables[1:] else tables[-1]
        return table.replace(hits=unit_lists[-1].hits, squadmates=unit_lists[-1].squadmates)


def _stored(contents: Contents) -> dict[str, object]:
    stored = contents.meta.get(_KEY)
    return stored if isinstance(stored, dict) else {}


def lists_seen(contents: Contents, key: str) -> ListsSeen:
    with suppress(FieldError):
        return validate(ListsSeen, _stored(contents).get(key, {}))
    return ListsSeen()


def remember(contents: Contents, seen: Mapping[str, ListsSeen]) -> None:
    tables = _stored(contents) | {
        key: each.model_dump(mode="json", exclude_defaults=True) for key, each in seen.items()
    }
    contents.set_meta(_KEY, {key: each for key, each in tables.items() if each and key in contents.characters} or None)
