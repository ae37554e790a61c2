"""The least that a character's skills can cost, given the slots still open and everything that is required."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from muster.character.engine.skills import SOURCES, Slots, Source, cost_of, needing_slots, open_levels, slots_of
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.rules.schema.terms import Boost, ElectiveCap, NeedsBought, NeedsLevel, NeedsTarget, SecondPackage


class Slot(NamedTuple):
    source: Source
    level: int


class Plan(NamedTuple):
    cost: int
    slots: dict[str, Slot]
    """The open slots, given out. A bonus slot that any skill may take can be left over."""
    bought: dict[str, int]


@dataclass(frozen=True)
class SkillCosts:
    points: int | None
    """What is left for buying levels once the packages are paid for; None until Skills has a priority."""
    lrn: int
    sources: Mapping[Source, Slots]
    open: tuple[Slot, ...]
    slotted: Mapping[str, Slot]
    start: Mapping[str, int]
    floors: Mapping[str, int]
    caps: Mapping[str, int]
    required: tuple[tuple[str, ...], ...]
    electives: tuple[str, ...]
    elective_cap: tuple[str, ...]
    second_cap: int

    def at_least(self, skill: str, level: int) -> "SkillCosts":
        return replace(self, floors={**self.floors, skill: max(level, self.floors.get(skill, 0))})

    def keeping(self, levels: Mapping[str, int]) -> "SkillCosts":
        """The same costs, but neither a slot nor a requirement may take these skills past those levels."""
        return replace(self, caps={**self.caps, **{skill: min(n, self.cap(skill)) for skill, n in levels.items()}})

    def given(self, slots: Mapping[str, Slot]) -> "SkillCosts":
        still_open = tuple((Counter(self.open) - Counter(slots.values())).elements())
        start = {**self.start, **{skill: slot.level for skill, slot in slots.items()}}
        return replace(self, open=still_open, slotted={**self.slotted, **slots}, start=start)

    def cap(self, skill: str) -> int:
        return min(self.lrn, self.caps.get(skill, self.lrn))

    def cheapest(self) -> Plan | None:
        return min(self._plans(), key=lambda plan: plan.cost, default=None)

    def affordable(self) -> Plan | None:
        plan = self.cheapest()
        return plan if plan and (self.points is None or plan.cost <= self.points) else None

    def _plans(self) -> Iterator[Plan]:
        """One for each reading of "this or that", and for each height that capped electives might reach."""
        in_package = {skill for skill, slot in self.slotted.items() if slot.source == "package"}
        readings = [[skill for skill in group if skill in in_package] or group for group in self.required]
        heights = range(self.lrn + 1) if self.elective_cap else [None]
        for required, height in product(product(*readings), heights):
            floors = {**dict.fromkeys(required, 1), **self.floors}
            caps = dict(self.caps)
            if height is not None:
                floors |= {skill: max(height, floors.get(skill, 0)) for skill in self.elective_cap}
                others = [skill for group in self.required for skill in group if skill not in required]
                caps |= {skill: min(height, self.cap(skill)) for skill in (*self.electives, *others)}
            if plan := self._plan(required, floors, caps):
                yield plan

    def _plan(self, required: tuple[str, ...], floors: dict[str, int], caps: dict[str, int]) -> Plan | None:
        if any(slot.level > self.lrn for slot in self.open):
            return None
        for skill in floors.keys() | self.start.keys():
            level = max(floors.get(skill, 0), self.start.get(skill, 0))
            if level > min(self.lrn, caps.get(skill, self.lrn)):
                return None
            if skill in self.slotted and not self._may_reach(self.slotted[skill], level):
                return None
        slots = self._give_out(required, floors, caps)
        if slots is None:
            return None
        start = {**self.start, **{skill: slot.level for skill, slot in slots.items()}}
        bought = {skill: level for skill, level in floors.items() if level > start.get(skill, 0)}
        return Plan(sum(cost_of(level, start.get(skill, 0)) for skill, level in bought.items()), slots, bought)

    def _may_reach(self, slot: Slot, level: int) -> bool:
        if slot.source == "bonus":
            return level <= slot.level
        return slot.source != "second_package" or level <= self.second_cap

    def _give_out(
        self, required: tuple[str, ...], floors: dict[str, int], caps: dict[str, int]
    ) -> dict[str, Slot] | None:
        if not self.open:
            return {}
        counts = Counter(sorted(self.open, key=lambda slot: -slot.level))
        slots = list(counts)
        package_size = len(self.sources["package"].levels) if "package" in self.sources else 0
        listed = [skill for slot in slots for skill in self.sources[slot.source].skills or ()]
        skills = [skill for skill in dict.fromkeys([*floors, *listed]) if skill not in self.start]
        skills.sort(key=lambda skill: -floors.get(skill, 0))

        # A required skill that is held as a bonus skill has no slot, and so keeps every elective out of one.
        is_one_shut_out = any(self.slotted[skill].source != "package" for skill in required if skill in self.slotted)
        has_room_for_electives = len(required) < package_size and not is_one_shut_out

        def needs_slot(skill: str) -> bool:
            """Whether this skill must have a slot.

            No elective has a slot while a required skill has none, so if there is room all of these have one.
            """
            return skill in required and len(required) <= package_size

        def fits(skill: str, slot: Slot) -> bool:
            allowed = self.sources[slot.source].skills
            if slot.source == "package" and skill not in required and not has_room_for_electives:
                return False
            if slot.source != "package" and needs_slot(skill):
                return False
            within_cap = slot.level <= caps.get(skill, slot.level) and self._may_reach(slot, floors.get(skill, 0))
            return within_cap and (allowed is None or skill in allowed)

        def claimant(skill: str) -> Claimant:
            places = tuple(place for place, slot in enumerate(slots) if fits(skill, slot))
            return Claimant(floors.get(skill, 0), needs_slot(skill), places)

        def kind(slot: Slot) -> SlotKind:
            takes_any_skill = slot.source == "bonus" and self.sources[slot.source].skills is None
            return SlotKind(slot.level, counts[slot], may_stay_open=takes_any_skill)

        picks = assign(tuple(map(claimant, skills)), tuple(map(kind, slots)))
        if picks is None:
            return None
        return {skill: slots[pick] for skill, pick in zip(skills, picks, strict=True) if pick is not None}


def _floors(character: Character) -> dict[str, int]:
    """The least level of each skill that is bought, or that the school or an advantage calls for."""
    demands = list(character.build.skills.bought.items())
    demands += [(term.skill, 1) for _, term in character.terms_of(NeedsBought)]
    demands += [(term.skill, term.at_least) for _, term in character.terms_of(NeedsLevel)]
    demands += [
        (term.skill, level_for(character, term.skill, term.at_most)) for _, term in character.terms_of(NeedsTarget)
    ]
    for held in character.advantages:
        if held.rule.detail == "skill" and not character.level(held.detail):
            demands.append((held.detail, 1))
    # From the lowest up, so that of two demands on one skill the higher stands.
    return {skill: level for skill, level in sorted(demands, key=itemgetter(1)) if level > 0}


def level_for(character: Character, skill: str, target: int) -> int:
    """The level at which the skill has that target."""
    return character.characteristic(character.characteristic_of(skill)) - target


def skill_costs_of(character: Character, best_targets: Mapping[str, int] | None = None) -> SkillCosts:
    """Work out what a character's skills cost.

    `best_targets` caps skills, so that their targets are no better than those.
    """
    skills, sources = character.build.skills, slots_of(character)
    slotted = {skill: Slot(source, level) for source in SOURCES for skill, level in getattr(skills, source).items()}
    start = character.starting_levels
    lrn = character.attributes["lrn"]
    caps = {skill: level_for(character, skill, target) for skill, target in (best_targets or {}).items()}
    for _, boost in character.terms_of(Boost):
        if skills.boost:
            caps[skills.boost] = min(boost.cap, lrn) - 1
    spent_on_levels = sum(cost_of(level, start.get(skill, 0)) for skill, level in skills.bought.items())
    return SkillCosts(
        points=character.unspent("skills") + spent_on_levels if "skills" in character.budgets else None,
        lrn=lrn,
        sources=sources,
        open=tuple(
            Slot(source, level)
            for source, slots in sources.items()
            for level in open_levels(slots.levels, getattr(skills, source))
        ),
        slotted=slotted,
        start=start,
        floors=_floors(character),
        caps=caps,
        required=tuple(needing_slots(character)),
        electives=character.curriculum.electives if character.curriculum else (),
        elective_cap=tuple(skill for _, term in character.terms_of(ElectiveCap) for skill in term.skills),
        second_cap=min((term.cap for _, term in character.terms_of(SecondPackage)), default=lrn),
    )


def with_plan(build: Build, slots: Mapping[str, Slot], bought: Mapping[str, int]) -> Build:
    tables = {
        source: getattr(build.skills, source)
        | {skill: slot.level for skill, slot in slots.items() if slot.source == source}
        for source in SOURCES
    }
    # A bought level that a higher slot has overtaken is no purchase any more.
    overtaken = [skill for skill, slot in slots.items() if slot.level > build.skills.bought.get(skill, slot.level)]
    standing = {skill: level for skill, level in build.skills.bought.items() if skill not in overtaken}
    return build.put("skills", **tables, bought={**standing, **bought})


class SlotKind(NamedTuple):
    level: int
    number: int
    may_stay_open: bool


class Claimant(NamedTuple):
    """A skill that might take a slot."""

    floor: int
    """The level that it must reach, by slot or by purchase."""
    needs_slot: bool
    kinds: tuple[int, ...]
    """The places, among the kinds of slot, of those that it may take."""


class _Answer(NamedTuple):
    cost: int
    picks: tuple[int | None, ...]


@lru_cache(maxsize=4096)
def assign(claimants: tuple[Claimant, ...], kinds: tuple[SlotKind, ...]) -> tuple[int | None, ...] | None:
    """Give skills their slots.

    For each claimant the place of its kind of slot, or None for no slot. None if the slots cannot be filled.
    """

    @cache
    def best(served: int, left: tuple[int, ...]) -> _Answer | None:
        to_fill = sum(number for number, kind in zip(left, kinds, strict=True) if not kind.may_stay_open)
        if to_fill > len(claimants) - served:
            return None
        if served == len(claimants):
            return _Answer(0, ())
        claimant, found = claimants[served], None
        picks: list[int | None] = [
            place for place in claimant.kinds if left[place] and (claimant.floor or not kinds[place].may_stay_open)
        ]
        if not claimant.needs_slot:
            picks.append(None)
        for pick in picks:
            rest = best(served + 1, tuple(n - 1 if place == pick else n for place, n in enumerate(left)))
            if rest is None:
                continue
            cost = rest.cost + cost_of(claimant.floor, 0 if pick is None else kinds[pick].level)
            if found is None or cost < found.cost:
                found = _Answer(cost, (pick, *rest.picks))
            if cost == 0:
                break
        return found

    answer = best(0, tuple(kind.number for kind in kinds))
    return answer.picks if answer else None
