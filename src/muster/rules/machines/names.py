"""The one resolver from what a user types to a machine's name, and the words that a search finds one by."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

from muster.rules.machines.base import BaseMachine
from muster.rules.machines.design_files import design_file, items_in
from muster.search import Index, Searchable, squash, words
from muster.text import first_few, listed

Entries = Mapping[str, Mapping[str, Any]]
_MOST_LISTED = 12
HOW_TO_ADD = (
    'To add a design, give its figures under [mechs."Its name"], or vehicles, fighters or suits, in a file of house '
    "rules."
)


def chassis_names(chassis: str) -> list[str]:
    """List the names of a chassis: `Mad Cat (Timber Wolf)` is also a Mad Cat, and a Timber Wolf."""
    first, _, second = chassis.removesuffix(")").partition(" (")
    return [chassis, first, second] if second and chassis.endswith(")") else [chassis]


def _spellings(name: str, entry: Mapping[str, Any]) -> list[str]:
    chassis, model = str(entry.get("chassis", "")), str(entry.get("model", ""))
    found = [text.strip() for each in chassis_names(chassis) for text in (f"{each} {model}", f"{model} {each}")]
    # "CN9-A" names one design, but "Prime" does not. Only a row of the catalogue has a name among its keys.
    if name.startswith(f"{model} ") or "name" not in entry:
        found.append(model)
    return [text for text in dict.fromkeys((*found, *map(str, entry.get("aliases", ())))) if text and text != name]


class UsualDesigns(NamedTuple):
    """The designs that a short name most likely means."""

    assigned: set[str]
    """On the Field Manual's assignment tables."""
    home: set[str]
    """All of the Combine's 'Mechs."""
    issued: set[str]
    """Those, and whatever is on any faction's table."""


class MachineIndex(Index):
    def __init__(self, kind: str, entries: Entries, usual: Callable[[], UsualDesigns]) -> None:
        """A chassis with several models, but only one in a group of `usual`, means that one."""
        super().__init__(kind, {name: _spellings(name, entry) for name, entry in entries.items()})
        self.entries, self._usual = entries, usual
        self._nearest = cache(super().nearest)

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        """Of two designs that share a spelling, the first has it: a Mongrel is a Grendel, and no Grotesque."""
        names = list(self.names)[::-1]
        aliases = {squash(alias): name for name in names for alias in self.names[name]}
        return aliases | {squash(name): name for name in names}

    @cached_property
    def _in_lower_case(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.names}

    def exact(self, text: str) -> str | None:
        """Punctuation counts where it can: the Tomahawk C is a 'Mech, and the Tomahawk 'C' a fighter."""
        return text if text in self.names else self._in_lower_case.get(text.casefold()) or super().exact(text)

    @cached_property
    def _by_chassis(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, entry in self.entries.items():
            for chassis in chassis_names(str(entry["chassis"])) if "chassis" in entry else ():
                found.setdefault(squash(chassis), []).append(name)
        return found

    def models_of(self, chassis: str) -> list[str]:
        return self._by_chassis.get(squash(chassis), [])

    def candidates(self, text: str) -> list[str]:
        """What the text could mean: an exact name, or else a chassis' models, or else the names that have its words."""
        if found := self.exact(text):
            return [found]
        models = self.models_of(text)
        fitting = models or self.containing(text)
        if len(fitting) < 2 or not (models or self._share_a_chassis(fitting)):
            return fitting
        usual = self._usual()
        if len(on_tables := [name for name in models if name in usual.issued]) == 1:
            return on_tables
        # A tank crew's Scorpion is the Scorpion Light Tank, and not the Field Manual's 'Mech.
        rivals = [name for name in self.vehicles_called(text) if name in usual.issued]
        if models and rivals:
            return [*models, *rivals]
        narrowed = ([name for name in fitting if name in group] for group in (usual.assigned, usual.home))
        return next((names for names in narrowed if len(names) == 1), fitting)

    def vehicles_called(self, text: str) -> list[str]:
        """The models of the one vehicle that these words are short for, as Manticore is for Manticore Heavy Tank."""
        start, found = words(text), []
        for name in self.containing(text):
            entry = self.entries[name]
            its_words = words(str(entry.get("chassis", "")))
            if "cruise" in entry and its_words[: len(start)] == start != its_words and "ii" not in its_words:
                found.append(name)
        return found if self._share_a_chassis(found) else []

    def _share_a_chassis(self, names: Iterable[str]) -> bool:
        return len({self.entries[name].get("chassis", name) for name in names}) == 1

    def find(self, text: str) -> str | None:
        found = self.candidates(text)
        return found[0] if len(found) == 1 else None

    def nearest(self, text: str, cutoff: float = 0.6) -> str | None:
        """Remembered, since it is slow, and a character with an unknown machine asks at every evaluation."""
        return self._nearest(text, cutoff)

    def miss(self, text: str) -> str:
        if len(models := self.models_of(text)) > 1 and self._share_a_chassis(self.candidates(text)):
            return f"The {self.entries[models[0]]['chassis']} has {len(models)} models."
        return f"{text[:80]!r} fits more than one design." if self.candidates(text) else super().miss(text)

    def suggest(self, text: str) -> str:
        if matches := self.candidates(text):
            if len(matches) <= _MOST_LISTED or self._share_a_chassis(matches):
                return f"Choose {listed(matches)}."
            chassis = dict.fromkeys(self.entries[name].get("chassis", name) for name in matches)
            return f"Choose a chassis, and give its model: {listed(first_few(chassis, _MOST_LISTED))}."
        nearest = self.nearest(text)
        return f"Did you mean {nearest}? {HOW_TO_ADD}" if nearest else HOW_TO_ADD


def searchable_designs(kind: type[BaseMachine], index: MachineIndex) -> list[tuple[str, Searchable]]:
    """Each design's names, class and load, from its row's text. Of one chassis, the oldest model is first."""

    def details(entry: Mapping[str, Any]) -> Iterator[str]:
        yield kind.noun
        if tons := entry.get("tons"):
            yield from (f"{tons} tons", kind.class_by_tons(int(tons)))
        for cell in design_file(kind.file).get(entry.get("like") or entry.get("name", ""), {}).values():
            yield from (item.partition("*")[0] for item in items_in(cell) if not item[0].isdigit())

    entries = sorted(index.entries.items(), key=lambda item: (item[1].get("chassis", ""), int(item[1].get("year", 0))))
    return [(name, Searchable.of(index.spellings(name), dict.fromkeys(details(entry)))) for name, entry in entries]
