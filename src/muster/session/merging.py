"""Joins two versions of a character: two windows' edits, or two copies that have each been played."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from muster.character.log_merging import ChooseVersion, merge_logs, with_log
from muster.character.model.build import Build, StartingKit
from muster.character.model.record import TypedWeapon
from muster.roster.records import EditConflict
from muster.text import capitalised, joined, listed

Item = TypeVar("Item")

# These depend on each other, so that two sets of changes to them cannot be joined.
CREATION = (
    *("race", "faction", "role", "priorities", "attributes", "training", "skills", "advantages"),
    *("service", "mech", "as_written", "rolls", "leaves"),
)
_LISTS = ("tags", "equipment", "weapons", "waivers")
_OF_NO_ACCOUNT = ("format", "id", "house_rules", "start_date")
_CLASH = object()


class Disagreement(Exception):
    """Two copies were made differently. Its text says in what."""


class EditClash(EditConflict):
    """Two windows changed the same things. `stored` has the other window's value for each of those keys."""

    def __init__(self, name: str, stored: dict[str, Any]) -> None:
        self.stored = stored
        now = "".join(f" {capitalised(key)} is now: {_shown(value)}" for key, value in stored.items() if _shown(value))
        cause = f"{name}'s {listed(stored, 'and') or 'creation'} changed elsewhere after you opened this."
        super().__init__(cause + now, "Nothing was overwritten. Look again, and make your change once more.")


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        weapons = (each for each in value if isinstance(each, TypedWeapon))
        value = "; ".join(joined(*weapon.model_dump().values()) for weapon in weapons) or ()
    return f"“{value}”." if isinstance(value, str | int) else ""


def differences(one: Build, other: Build) -> list[str]:
    """The keys of a character file in which they differ."""
    keys = [key for key in Build.model_fields if key not in _OF_NO_ACCOUNT]
    return [key for key in keys if getattr(one, key) != getattr(other, key)]


def merge_edits(seen: Build, edited: Build, stored: Build) -> Build:
    """Apply to `stored` what the user changed between `seen` and `edited`. Raises `EditClash`."""
    mine, theirs = differences(seen, edited), differences(seen, stored)
    if all(set(changed) & set(CREATION) for changed in (mine, theirs, differences(edited, stored))):
        raise EditClash(seen.name, {})
    changes = {key: _merged_value(key, *(getattr(each, key) for each in (seen, edited, stored))) for key in mine}
    if clashes := {key: getattr(stored, key) for key, value in changes.items() if value is _CLASH}:
        raise EditClash(seen.name, clashes)
    return stored.replace(**changes)


def _merged_value(key: str, seen: Any, edited: Any, stored: Any) -> Any:
    if stored in (seen, edited):
        return edited
    if key in _LISTS:
        removed, added = lacking(seen, edited), lacking(lacking(edited, seen), lacking(stored, seen))
        is_changed_twice = key == "weapons" and added and lacking(removed, stored)
        return _CLASH if is_changed_twice else (*lacking(stored, removed), *added)
    if key == "kit" and _owned(seen) == _owned(edited):
        return stored.replace(stowed=_merged_value("equipment", seen.stowed, edited.stowed, stored.stowed))
    if key == "notes" and edited.startswith(seen) and stored.startswith(seen):
        return _join_additions(seen, edited, stored)
    return _CLASH


def _owned(kit: StartingKit) -> list[str]:
    """What a kit was at creation. Which armour is worn changes in play."""
    return [*kit.issued, *(f"{item} (bought)" for item in kit.bought)]


def _join_additions(seen: str, edited: str, stored: str) -> str:
    for longer, shorter in ((stored, edited), (edited, stored)):
        if longer.startswith(f"{shorter}\n"):
            return longer
    return f"{stored}\n{edited.removeprefix(seen).lstrip()}"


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


def merge_copies(ours: Build, theirs: Build, choose: ChooseVersion) -> MergedCopy:
    """Join two copies by adding, since nothing records their origin. Raises `Disagreement` if made differently."""
    disputed = [key for key in differences(ours, theirs) if key in (*CREATION, "name")]
    if disputed := [*disputed, *_disputed_kit(ours.kit, theirs.kit)]:
        raise Disagreement(listed(disputed, "and"))
    log = merge_logs(ours.log, theirs.log, choose)
    ours, theirs = with_log(ours, log), with_log(theirs, log)
    changes: dict[str, Any] = {"start_date": min(filter(None, [ours.start_date, theirs.start_date]), default=None)}
    passed_over, blank = [], Build()
    for key in differences(ours, theirs):
        own, given = getattr(ours, key), getattr(theirs, key)
        if given == getattr(blank, key):
            continue
        if key in _LISTS:
            changes[key] = (*own, *lacking(given, own))
        elif key == "notes":
            changes[key] = _merge_notes(own, given)
        elif key == "kit":
            changes[key] = own if _owned(own) else given
            passed_over += ["choice of armour"] if given.stowed != changes[key].stowed else []
        elif own == getattr(blank, key) and key != "kind":
            changes[key] = given
        else:
            passed_over.append(key)
    if ours.house_rules != theirs.house_rules:
        passed_over.append("house rules")
    merged = ours.replace(**changes)
    return MergedCopy(merged, differences(ours, merged), passed_over)


def _disputed_kit(ours: StartingKit, theirs: StartingKit) -> list[str]:
    """A copy with no kit has yet to be issued one, and disputes nothing."""
    own, given = _owned(ours), _owned(theirs)
    alone = {"roster": lacking(own, given), "file": lacking(given, own)}
    facts = [f"only the {holder} has {listed(items, 'and')}" for holder, items in alone.items() if items]
    return [f"kit ({'; '.join(facts)})"] if own and given and facts else []


def _merge_notes(own: str, given: str) -> str:
    """Every line of both. Where one copy has written on from a line of the other, the longer line alone."""
    if not own or _goes_on_from(given, own):
        return given
    lines = own.splitlines()
    ours_alone = [line for line in lacking(lines, given.splitlines()) if line.strip()]
    for line in lacking(given.splitlines(), lines):
        if shorter := next((each for each in ours_alone if _goes_on_from(line, each)), None):
            lines[lines.index(shorter)] = line
            ours_alone.remove(shorter)
        elif line.strip() and not any(_goes_on_from(each, line) for each in ours_alone):
            lines.append(line)
    return "\n".join(lines)


def _goes_on_from(text: str, start: str) -> bool:
    """Whether it begins with the same whole words: "Owes 50" does not go on from "Owes 5"."""
    return text.startswith(start) and not text[len(start) : len(start) + 1].isalnum()
