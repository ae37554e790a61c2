"""Finds things in the roster by what users type."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from muster.errors import MusterError
from muster.roster.listing import ForceEntry, RosterEntry, ScenarioEntry, entries, force_entries
from muster.roster.records import Contents
from muster.search import Index, plain, words
from muster.text import first_few

Found = TypeVar("Found", RosterEntry, ForceEntry, ScenarioEntry)
_MOST_NAMED = 12
_SHORTEST_ID = 4


def find(text: str, among: Sequence[Found], kind: str = "character", *, to_change: bool = False) -> Found:
    """Find one entry by id, name or callsign; failing those by some of the name's words, or by the start of the id.

    With `to_change`, only an id or a full name outranks another match, so "Fox" is refused if it is one person's
    callsign and another's given name.
    """
    typed, wanted = text.strip().lower(), words(text)

    def has_id(each: Found) -> bool:
        return each.id.lower() == typed

    def has_name(each: Found) -> bool:
        names = [each.name, each.callsign] if isinstance(each, RosterEntry) else [each.name]
        return each.name.lower() == typed or (bool(wanted) and wanted in map(words, names))

    def has_part(each: Found) -> bool:
        in_name = bool(wanted) and set(wanted) <= set(words(each.name.replace("'s ", " ")))
        return in_name or (len(typed) >= _SHORTEST_ID and each.id.lower().startswith(typed))

    def fits_at_all(each: Found) -> bool:
        return has_name(each) or has_part(each)

    is_full_name = len(wanted) > 1 and any(words(each.name) == wanted for each in among)
    for fits in (has_id, fits_at_all) if to_change and not is_full_name else (has_id, has_name, has_part):
        matches = list(filter(fits, among))
        if len(matches) == 1:
            return matches[0]
        if matches:
            named = first_few(
                (each.description if isinstance(each, RosterEntry) else each for each in matches), _MOST_NAMED
            )
            raise MusterError(f"{text!r} fits more than one {kind}: {'; '.join(named)}.", "Give the id.")
    if typed and any(each.id.lower().startswith(typed) for each in among):
        raise MusterError(f"There is no {kind} {text!r}.", f"An id needs at least {_SHORTEST_ID} characters.")
    nearest = Index(kind, [each.name for each in among]).nearest(text)
    hint = f"Did you mean {nearest}?" if nearest else "See 'muster list', which takes --forces, --scenarios and --bin."
    raise MusterError(f"There is no {kind} {text[:80]!r}.", hint)


class Selection(NamedTuple):
    """Each part that is given narrows it. With none it is everyone."""

    who: tuple[str, ...] = ()
    force: str | None = None
    tags: tuple[str, ...] = ()
    kind: str | None = None

    @property
    def is_whole_force(self) -> bool:
        return self.force is not None and self == Selection(force=self.force)


def select(
    contents: Contents, selection: Selection, *, binned: bool = False, to_change: bool = False
) -> list[RosterEntry]:
    everyone = entries(contents, binned=binned)
    chosen: Iterable[RosterEntry] = everyone
    if selection.force is not None:
        by_id = {entry.id: entry for entry in everyone}
        seats = find(selection.force, force_entries(contents), "force").seats
        chosen = everyone = [by_id[key] for key in dict.fromkeys(seats) if key in by_id]
    if selection.who:
        kind = "character in the bin" if binned else "character"
        chosen = dict.fromkeys(find(text, everyone, kind, to_change=to_change) for text in selection.who)
    tags = {plain(tag).strip() for tag in selection.tags}
    return [
        entry
        for entry in chosen
        if selection.kind in (None, entry.kind) and (not tags or tags <= set(map(plain, entry.tags)))
    ]
