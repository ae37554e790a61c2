"""To the bin, back, and gone. `purge` is the only use case that destroys anything."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from muster.errors import ConfirmationNeeded, MusterError
from muster.roster import drafts
from muster.roster.finding import Selection, find, select
from muster.roster.listing import entries, force_entries, scenario_entries, unplayed_scenarios
from muster.roster.portraits import unused_portraits
from muster.roster.records import DISBANDED, REPLACED, Contents
from muster.session.session import Session
from muster.text import counted, listed


class BinEntry(NamedTuple):
    kind: str
    """A character, force, scenario or draft."""
    id: str
    name: str
    why: str = ""

    def __str__(self) -> str:
        return f"{self.name or 'Unnamed'} ({self.id})"


def delete(session: Session, keys: Iterable[str]) -> None:
    """Move characters to the bin. Their seats are vacant until they are restored."""
    with session.transaction() as contents:
        contents.characters.move_to_bin(keys)


def binned(session: Session) -> list[BinEntry]:
    contents = session.roster.read()
    listings = [each(contents, binned=True) for each in (entries, force_entries, scenario_entries)]
    return [
        *(
            BinEntry(store.noun, each.id, each.name, store.why_binned(each.id))
            for store, listing in zip(contents.stores, listings, strict=True)
            for each in listing
        ),
        *(BinEntry("draft", key, name, "discarded") for key, name in drafts.binned_drafts(session.home)),
    ]


def _ids(chosen: Sequence[BinEntry], kind: str) -> list[str]:
    return list(dict.fromkeys(entry.id for entry in chosen if entry.kind == kind))


def restore(session: Session, chosen: Sequence[BinEntry]) -> None:
    """Take things out of the bin. A force brings back the NPCs who went there when it was disbanded."""
    with session.transaction() as contents:
        for force in force_entries(contents, binned=True):
            if force.id in _ids(chosen, "force"):
                contents.characters.restore(
                    {key for key in force.seats if contents.characters.why_binned(key) == DISBANDED}
                )
        for store in contents.stores:
            store.restore(_ids(chosen, store.noun))
    drafts.restore_drafts(session.home, _ids(chosen, "draft"))


def dependents(contents: Contents, going: Sequence[BinEntry]) -> list[str]:
    """A sentence on each scenario that a purge of these would spoil. One that was played has its own copies."""
    lines = []
    for scenario in unplayed_scenarios(contents):
        if forces := [each.name for each in going if each.kind == "force" and each.id in scenario.force_ids]:
            lines.append(f"The scenario {scenario} is not played yet, and cannot open without {listed(forces, 'and')}.")
        elif cast := [each.name for each in going if each.kind == "character" and each.id in scenario.people]:
            lines.append(f"The scenario {scenario} is not played yet, and loses {listed(cast, 'and')}.")
    return lines


def purge(session: Session, seen: Sequence[BinEntry], *, yes: bool = False) -> int:
    """Destroy what the user saw in the bin, and the portraits that nothing uses. Returns how many things went."""
    pictures = len(unused_portraits(session.home))
    if not yes and (seen or pictures):
        counts = Counter(entry.kind for entry in seen) + Counter({"unused portrait": pictures})
        what = listed((counted(count, kind) for kind, count in counts.items()), "and")
        cause = " ".join([f"This would remove {what} for good.", *dependents(session.roster.read(), seen)])
        raise ConfirmationNeeded(cause, "Go ahead?", "yes")
    count = pictures
    with session.transaction() as contents:
        contents.notices += dependents(contents, seen)
        for store in contents.stores:
            keys = [key for key in _ids(seen, store.noun) if store.is_binned(key)]
            store.remove(keys)
            count += len(keys)
    count += drafts.purge_drafts(session.home, _ids(seen, "draft"))
    with session.transaction():  # An import stores its portraits and then its characters, under this lock.
        for portrait in unused_portraits(session.home):
            portrait.unlink(missing_ok=True)
    return count


def selected_in_bin(session: Session, contents: Contents, selection: Selection) -> list[BinEntry]:
    """What a selection would restore. Of a force that still stands, it is the deleted pilots who are meant."""
    if selection.is_whole_force:
        try:
            find(selection.force or "", force_entries(contents), "force")
        except MusterError:
            force = find(selection.force or "", force_entries(contents, binned=True), "force")
            return [BinEntry("force", force.id, force.name)]
    chosen = []
    for entry in select(contents, selection, binned=True, to_change=True):
        # An older version would stand beside the one that replaced it, so it comes back only when named.
        if selection.who or contents.characters.why_binned(entry.id) != REPLACED:
            chosen.append(BinEntry("character", entry.id, entry.name))
        else:
            session.warn(f"{entry} was replaced, and stays in the bin unless named.")
    return chosen
