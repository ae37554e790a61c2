"""A character whose figures are being set: the changes so far, what they lead to, and undo. Nothing here stores."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

from muster.character.career import says_nothing, with_entry
from muster.character.engine.evaluate import evaluate
from muster.character.engine.figures import unit_name
from muster.character.engine.set_figures import check_figures, figures_named, held_as, level_range
from muster.character.model.build import AsWritten, Build
from muster.character.model.character import Character
from muster.character.model.log import LogEntry, SetFigures
from muster.errors import InputError, MusterError
from muster.search import squash


def level_for_target(character: Character, skill: str, target: int) -> int:
    """The level that gives a target. Raises `InputError` if none does, with the nearest."""
    name = character.characteristic_of(skill)
    base, levels = character.characteristic(name), level_range(character.rules)[1:]
    if base - target in levels:
        return base - target
    nearest = min(levels, key=lambda level: abs(base - level - target))
    cause = (
        f"No level of {skill} gives {target}+: with {name.title()} {base}+, "
        f"levels {levels[0]} to {levels[-1]} give {base - levels[0]}+ to {base - levels[-1]}+."
    )
    attributes = " or ".join(each.upper() for each in getattr(character.rules.characteristics, name))
    raise InputError(cause, f"The nearest is {base - nearest}+, at level {nearest}. To go further, set {attributes}.")


_SHOWN_ABOVE = ("rank", "service")


class _State(NamedTuple):
    build: Build
    entries: tuple[LogEntry, ...]
    character: Character


class Tuning:
    """Each figure has at most one entry, however often it is changed, and none once it is as it was."""

    def __init__(self, character: Character) -> None:
        self.before = character
        self._states = [_State(character.build, (), character)]

    @property
    def build(self) -> Build:
        """With the details as they have been edited, and without the new entries."""
        return self._states[-1].build

    @property
    def entries(self) -> tuple[LogEntry, ...]:
        return self._states[-1].entries

    @property
    def after(self) -> Character:
        return self._states[-1].character

    @property
    def has_changes(self) -> bool:
        return bool(self.entries) or self.build != self.before.build

    def change(self, *entries: LogEntry, edit: Callable[[Build], Build] = lambda build: build) -> None:
        """Make one change, for one undo. If it cannot be made, raises `MusterError` and changes nothing."""
        state = self._state(edit(self.build), self.entries)
        for entry in entries:
            if isinstance(entry, SetFigures):
                check_figures(state.character, entry)
            subject = self._subject_of(entry)
            state = self._state(state.build, [each for each in state.entries if self._subject_of(each) != subject])
            if not says_nothing(state.character, entry):
                state = _State(state.build, (*state.entries, entry), with_entry(state.character, entry))
        if (state.build, state.entries) != (self.build, self.entries):
            state.character.today = self.before.today
            self._states.append(state)

    @property
    def can_undo(self) -> bool:
        return len(self._states) > 1

    def undo(self) -> None:
        if self.can_undo:
            self._states.pop()

    def start_again(self, character: Character, build: Build) -> None:
        """Make the same changes to a character who has changed meanwhile. One that cannot be made is left out."""
        entries = self.entries
        self.before, self._states = character, [_State(character.build, (), character)]
        self.change(edit=lambda _: build)
        for entry in entries:
            with suppress(MusterError):
                self.change(entry)

    def _state(self, build: Build, entries: Sequence[LogEntry]) -> _State:
        if (build, tuple(entries)) == (self.build, self.entries):
            return self._states[-1]
        return _State(build, tuple(entries), evaluate(build.replace(log=(*build.log, *entries)), self.before.rules))

    def _subject_of(self, entry: LogEntry) -> Hashable:
        if not isinstance(entry, SetFigures):
            return entry.kind
        return tuple(map(squash, figures_named(entry, self.before.rules)))

    def changes(self) -> list[str]:
        """What is no longer as it was, as in "Blade 4 → 5"."""
        before, after = self.before, self.after
        pairs: dict[str, tuple[object, object]] = {
            **{skill: (before.level(skill), after.level(skill)) for skill in before.levels | after.levels},
            **{name.upper(): (value, after.attributes[name]) for name, value in before.attributes.items()},
            "Edge": (before.edge, after.edge),
            "C-bills": (f"{before.cbills:,}", f"{after.cbills:,}"),
            "machine": (before.mech or "none", after.mech or "none"),
            "rank": (before.rank or "none", after.rank or "none"),
            "unit": (unit_name(before) or "none", unit_name(after) or "none"),
        }
        changes = [f"{label} {old} → {new}" for label, (old, new) in pairs.items() if old != new]
        for held in after.advantages:
            if str(held) != str(old := held_as(before, str(held))):
                changes.append(f"{old} → {held}" if old else f"{held} added")
        changes += [f"{held} dropped" for held in before.advantages if not held_as(after, str(held))]
        edited = (key for key, value in self.build if value != getattr(before.build, key) and key not in _SHOWN_ABOVE)
        return changes + ["school" if key == "as_written" else key for key in edited]

    def as_written(self) -> Build:
        """The build with its present figures as those of a paper sheet, in place of entries that set them."""
        after = self.after
        written = (self.build.as_written or AsWritten()).replace(
            attributes={name: value for name, value in after.attributes.items() if value},
            skills=after.levels,
            advantages=[str(held) for held in after.advantages],
            edge=after.edge,
            mech=after.mech,
        )
        return self.build.replace(as_written=written)
