"""A character whose figures are being set: the changes so far, what they lead to, and undo. Nothing here stores."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

from muster.character.career import says_nothing, with_entry
from muster.character.engine.as_written import ORIGIN as AS_WRITTEN
from muster.character.engine.evaluate import created, evaluate
from muster.character.engine.figures import unit_name
from muster.character.engine.set_figures import check_figures, figures_named, held_as, level_range, set_figures
from muster.character.model.build import AsWritten, Build
from muster.character.model.character import Character
from muster.character.model.log import LogEntry, SetFigures
from muster.errors import InputError, MusterError
from muster.search import squash
from muster.text import listed


def level_for_target(character: Character, skill: str, target: int) -> int:
    """The level that gives a target. Raises `InputError` if none does, with the nearest."""
    name = character.characteristic_of(skill)
    feeding = getattr(character.rules.characteristics, name)
    if blank := [each.upper() for each in feeding if not character.attributes[each]]:
        raise InputError(f"The roll for {skill} depends on {listed(blank, 'and')}.", "Give the attributes first.")
    base, levels = character.characteristic(name), level_range(character.rules)[1:]
    if base - target in levels:
        return base - target
    nearest = min(levels, key=lambda level: abs(base - level - target))
    cause = (
        f"No level of {skill} gives {target}+: with {name.title()} {base}+, "
        f"levels {levels[0]} to {levels[-1]} give {base - levels[0]}+ to {base - levels[-1]}+."
    )
    attributes = " or ".join(each.upper() for each in feeding)
    raise InputError(cause, f"The nearest is {base - nearest}+, at level {nearest}. To go further, set {attributes}.")


def overruled(before: Character, after: Character) -> list[str]:
    """The attributes, skills and Edge that were changed in a character's creation, but that their log sets anew."""
    old, new = (_numbers(created(each.build, each.rules)) for each in (before, after))
    entries = (event.entry for event in after.adjustments if isinstance(event.entry, SetFigures))
    in_log = dict.fromkeys(figure for entry in entries for figure in figures_named(entry, after.rules))
    return [figure for figure in in_log if old.get(figure) != new.get(figure)]


def _numbers(character: Character) -> dict[str, int]:
    attributes = {name.upper(): value for name, value in character.attributes.items()}
    return {**character.levels, **attributes, "Edge": character.edge}


_SHOWN_ABOVE = ("rank", "service", "as_written")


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
            state = self._with_figures(state, entry) if isinstance(entry, SetFigures) else self._with_only(state, entry)
        if (state.build, state.entries) != (self.build, self.entries):
            state.character.today = self.before.today
            self._states.append(state)

    def write_down(self, figures: SetFigures) -> None:
        """Change the figures of a paper sheet. They need no entry, and an advantage brings no Edge or money."""
        sheet = created(self.build, self.before.rules)
        set_figures(sheet, figures, AS_WRITTEN, with_benefits=False)
        written = (self.build.as_written or AsWritten()).replace(
            attributes={name: value for name, value in sheet.attributes.items() if value},
            skills=sheet.levels,
            advantages=[str(held) for held in sheet.advantages],
            edge=sheet.edge,
            mech=sheet.mech,
        )
        self.change(edit=lambda build: build.replace(as_written=written))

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

    def _with_figures(self, state: _State, entry: SetFigures) -> _State:
        check_figures(state.character, entry)
        changed = self._with_only(state, entry)
        if not (entry.advantages or entry.dropped_advantages):
            return changed
        # Edge that was set stays last, and moves by what the advantage brings or takes.
        edge = with_entry(state.character, entry).edge
        return self._with_only(changed, SetFigures(kind="set", edge=edge))

    def _with_only(self, state: _State, entry: LogEntry) -> _State:
        """Put an entry in the place of any other about the same thing."""
        subject = self._subject_of(entry)
        state = self._state(state.build, [each for each in state.entries if self._subject_of(each) != subject])
        if says_nothing(state.character, entry):
            return state
        return _State(state.build, (*state.entries, entry), with_entry(state.character, entry))

    def _subject_of(self, entry: LogEntry) -> Hashable:
        if not isinstance(entry, SetFigures):
            return entry.kind
        return tuple(map(squash, figures_named(entry, self.before.rules)))

    def changes(self) -> list[str]:
        """What is no longer as it was, as in "Blade 4 → 5"."""
        before, after = self.before, self.after
        had, has = _numbers(before), _numbers(after)
        pairs: dict[str, tuple[object, object]] = {
            **{label: (had.get(label, 0), has.get(label, 0)) for label in had | has},
            "C-bills": (f"{before.cbills:,}", f"{after.cbills:,}"),
            "machine": (before.mech or "none", after.mech or "none"),
            "rank": (before.rank or "none", after.rank or "none"),
            "school": (before.school_id or "none", after.school_id or "none"),
            "unit": (unit_name(before) or "none", unit_name(after) or "none"),
        }
        changes = [f"{label} {old} → {new}" for label, (old, new) in pairs.items() if old != new]
        for held in after.advantages:
            if str(held) != str(old := held_as(before, str(held))):
                changes.append(f"{old} → {held}" if old else f"{held} added")
        changes += [f"{held} dropped" for held in before.advantages if not held_as(after, str(held))]
        edited = (key for key, value in self.build if value != getattr(before.build, key) and key not in _SHOWN_ABOVE)
        return [*changes, *edited]
