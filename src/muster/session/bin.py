"""To the bin, back, and gone."""

from collections.abc import Iterable

from muster.roster.store import Contents


def set_binned(contents: Contents, keys: Iterable[str], binned: bool) -> None:
    known = contents.records("characters")
    contents.put("characters", [{"id": key, "binned": binned} for key in keys if key in known])


def purge(contents: Contents, seen: Iterable[str]) -> int:
    """Only those that the user saw in the bin, and that are still there."""
    known = contents.records("characters")
    keys = [key for key in seen if key in known and known[key].get("binned") is True]
    contents.remove("characters", keys)
    return len(keys)
