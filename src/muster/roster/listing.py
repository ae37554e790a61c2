"""The roster as a list, from the summaries stored with it, and finding things in it by what users type."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from muster.errors import MusterError
from muster.roster.store import Contents, Stored
from muster.rules.lookup import Index, plain, words


class RosterEntry(NamedTuple):
    id: str
    name: str
    callsign: str
    kind: str
    tags: tuple[str, ...]
    rank: str
    regiment: str
    school: str
    mech: str
    skills: str
    marks: str
    binned: bool

    def __str__(self) -> str:
        return f"{self.name or 'Unnamed'} ({self.id})"

    def fits(self, search: str) -> bool:
        text = plain(" ".join([self.name, self.callsign, self.kind, *self.tags, *self[5:11]]))
        return all(word in text for word in plain(search).split())


class ForceEntry(NamedTuple):
    id: str
    name: str
    regiment: str
    experience: str
    seats: tuple[str, ...]
    """The id of each seat's pilot, who may since have gone."""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"


def _text(value: Any) -> str:
    if not isinstance(value, str):
        return ""
    return value if value.isprintable() else "".join(letter if letter.isprintable() else " " for letter in value)


def _items(value: Any, kind: type) -> list[Any]:
    return [item for item in value if isinstance(item, kind)] if isinstance(value, list) else []


def entry_of(record: Stored) -> RosterEntry:
    build, summary = record["build"], record["summary"] if isinstance(record.get("summary"), dict) else {}
    return RosterEntry(
        record["id"],
        _text(build.get("name")),
        _text(build.get("callsign")),
        "npc" if build.get("kind") == "npc" else "pc",
        tuple(map(_text, _items(build.get("tags"), str))),
        _text(summary.get("rank")),
        _text(summary.get("regiment")),
        _text(summary.get("school")),
        _text(summary.get("mech")),
        _text(summary.get("skills")),
        _text(summary.get("marks")),
        record.get("binned") is True,
    )


def entries(contents: Contents, *, binned: bool = False) -> list[RosterEntry]:
    """The players' characters come first, so that NPCs never bury them."""
    records = (record for record in contents.records("characters").values() if (record.get("binned") is True) == binned)
    return sorted(map(entry_of, records), key=lambda entry: entry.kind != "pc")


def force_entries(contents: Contents) -> list[ForceEntry]:
    found = []
    for key, record in contents.records("forces").items():
        force = record["force"]
        seats = [seat for lance in _items(force.get("lances"), dict) for seat in _items(lance.get("seats"), dict)]
        name, regiment, experience = (_text(force.get(each)) for each in ("name", "regiment", "experience"))
        found.append(ForceEntry(key, name, regiment, experience, tuple(_text(seat.get("pilot")) for seat in seats)))
    return found


Found = TypeVar("Found", RosterEntry, ForceEntry)


def find(text: str, among: Sequence[Found], kind: str = "character") -> Found:
    """By id, name or callsign; failing those by some of the name's words, or by the start of the id."""
    typed, wanted = text.strip().lower(), words(text)

    def callsign(each: Found) -> tuple[str, ...]:
        return words(each.callsign) if isinstance(each, RosterEntry) else ()

    ways = (
        lambda each: each.id.lower() == typed,
        lambda each: each.name.lower() == typed or (wanted and wanted in (words(each.name), callsign(each))),
        lambda each: (
            (wanted and set(wanted) <= set(words(each.name.replace("'s ", " "))))
            or (typed and each.id.lower().startswith(typed))
        ),
    )
    for fits in ways:
        matches = list(filter(fits, among))
        if len(matches) == 1:
            return matches[0]
        if matches:
            shown = "; ".join(map(str, matches[:12])) + f"; and {len(matches) - 12} more" * (len(matches) > 12)
            raise MusterError(f"{text!r} fits more than one {kind}: {shown}.", "Give the id.")
    nearest = Index(kind, [each.name for each in among]).nearest(text)
    mend = f"Did you mean {nearest}?" if nearest else "See 'muster list', or 'muster list --forces' for forces."
    raise MusterError(f"There is no {kind} {text[:80]!r}.", mend)


class Selection(NamedTuple):
    """Each part that is given narrows it. With none it is everyone."""

    who: tuple[str, ...] = ()
    force: str | None = None
    tags: tuple[str, ...] = ()
    kind: str | None = None

    @property
    def is_whole_force(self) -> bool:
        return self.force is not None and self == Selection(force=self.force)


def select(contents: Contents, selection: Selection, *, binned: bool = False) -> list[RosterEntry]:
    chosen: Iterable[RosterEntry] = (everyone := entries(contents, binned=binned))
    if selection.force is not None:
        by_id = {entry.id: entry for entry in everyone}
        seats = find(selection.force, force_entries(contents), "force").seats
        chosen = everyone = [by_id[key] for key in dict.fromkeys(seats) if key in by_id]
    if selection.who:
        kind = "character in the bin" if binned else "character"
        chosen = dict.fromkeys(find(text, everyone, kind) for text in selection.who)
    tags = {plain(tag).strip() for tag in selection.tags}
    return [
        entry
        for entry in chosen
        if selection.kind in (None, entry.kind) and (not tags or tags <= set(map(plain, entry.tags)))
    ]
