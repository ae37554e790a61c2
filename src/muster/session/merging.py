"""Joins two versions of a character: two windows' edits, or two copies that have each been played."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from muster.character.log_merging import merge_logs
from muster.character.model.build import Build, StartingKit
from muster.text import listed

Item = TypeVar("Item")

# These depend on each other, so that two sets of changes to them cannot be joined.
CREATION = (
    *("race", "faction", "role", "priorities", "attributes", "training", "skills", "advantages"),
    *("service", "mech", "rolls", "leaves"),
)
_LISTS = ("tags", "equipment", "weapons", "waivers", "log")
_OF_NO_ACCOUNT = ("format", "id", "house_rules")


class Disagreement(Exception):
    """Both sides changed one thing. Its text names the thing."""


def differences(one: Build, other: Build) -> list[str]:
    """The keys of a character file in which they differ."""
    keys = [key for key in Build.model_fields if key not in _OF_NO_ACCOUNT]
    return [key for key in keys if getattr(one, key) != getattr(other, key)]


def merge_edits(seen: Build, edited: Build, stored: Build) -> Build:
    """Apply to `stored` what the user changed between `seen` and `edited`. Raises `Disagreement`."""
    mine, theirs = differences(seen, edited), differences(seen, stored)
    if all(set(changed) & set(CREATION) for changed in (mine, theirs, differences(edited, stored))):
        raise Disagreement("creation")
    changes: dict[str, Any] = {}
    for key in mine:
        before, after, now = getattr(seen, key), getattr(edited, key), getattr(stored, key)
        if now in (before, after):
            changes[key] = after
        elif key in _LISTS:
            changes[key] = _merge_lists(key, before, after, now)
        elif key == "notes" and after.startswith(before) and now.startswith(before):
            changes[key] = _join_additions(before, after, now)
        else:
            raise Disagreement(key)
    return stored.replace(**changes)


def _join_additions(seen: str, edited: str, stored: str) -> str:
    for longer, shorter in ((stored, edited), (edited, stored)):
        if longer.startswith(f"{shorter}\n"):
            return longer
    return f"{stored}\n{edited.removeprefix(seen).lstrip()}"


def _merge_lists(key: str, seen: Sequence[Item], edited: Sequence[Item], stored: Sequence[Item]) -> tuple[Item, ...]:
    removed, added = lacking(seen, edited), lacking(edited, seen)
    newly_added = lacking(added, lacking(stored, seen))
    if newly_added and lacking(removed, stored):  # What was changed here has been changed or removed there.
        raise Disagreement(key)
    return (*lacking(stored, removed), *newly_added)


def lacking(items: Sequence[Item], among: Sequence[Item]) -> list[Item]:
    """Those of `items` that are not `among` the others, counting repeats: two ropes less one leave one."""
    there = Counter(map(repr, among))
    missing = []
    for item in items:
        if there[repr(item)]:
            there[repr(item)] -= 1
        else:
            missing.append(item)
    return missing


class MergedCopy(NamedTuple):
    build: Build
    taken: list[str]
    """The keys, besides the log, to which the other copy added."""
    passed_over: list[str]
    """The keys in which they differ, and the stored one stands."""


def merge_copies(ours: Build, theirs: Build) -> MergedCopy:
    """Join two copies by adding, since nothing records their origin. Raises `Disagreement` if made differently."""
    keys = differences(ours, theirs)
    disputed = [key for key in keys if key in (*CREATION, "name")]
    if "kit" in keys and StartingKit() not in (ours.kit, theirs.kit):
        disputed.append("kit")
    if disputed:
        raise Disagreement(listed(disputed, "and"))
    changes: dict[str, Any] = {"log": merge_logs(ours.log, theirs.log)}
    passed_over, blank = [], Build()
    for key in keys:
        own, given = getattr(ours, key), getattr(theirs, key)
        if key == "log" or given == getattr(blank, key):
            continue
        if key in _LISTS:
            changes[key] = (*own, *lacking(given, own))
        elif key == "notes":
            changes[key] = _merge_notes(own, given)
        elif own == getattr(blank, key) and key != "kind":
            changes[key] = given
        else:
            passed_over.append(key)
    if ours.house_rules != theirs.house_rules:
        passed_over.append("house rules")
    merged = ours.replace(**changes)
    return MergedCopy(merged, [key for key in differences(ours, merged) if key != "log"], passed_over)


def _merge_notes(own: str, given: str) -> str:
    if given.startswith(own):
        return given
    added = [line for line in lacking(given.splitlines(), own.splitlines()) if line.strip()]
    return "\n".join([own, *added])
