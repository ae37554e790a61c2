"""The least that a character's skills can cost, given the slots still open and everything that is required."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from muster.character.evaluation.skills import SOURCES, Slots, Source, cost_of, needing_slots, open_levels, slots_of
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.rules.terms import Boost, ElectiveCap, NeedsBought, NeedsLevel, NeedsTarget, SecondPackage

Slot = tuple[Source, int]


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
        """Neither a slot nor a requirement may take these skills past those levels."""
        return replace(self, caps={**self.caps, **{skill: min(n, self.cap(skill)) for skill, n in levels.items()}})

    def given(self, slots: Mapping[str, Slot]) -> "SkillCosts":
        still_open = tuple((Counter(self.open) - Counter(slots.values())).elements())
        start = {**self.start, **{skill: level for skill, (_, level) in slots.items()}}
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
        in_package = {skill for skill, (source, _) in self.slotted.items() if source == "package"}
        readings = [[skill for skill in group if skill in in_package] or group for group in self.required]
        for required, height in product(product(*readings), range(self.lrn + 1) if self.elective_cap else [None]):
            floors = {**dict.fromkeys(required, 1), **self.floors}
            caps = dict(self.caps)
            if height is not None:
                floors |= {skill: max(height, floors.get(skill, 0)) for skill in self.elective_cap}
                others = [skill for group in self.required for skill in group if skill not in required]
                caps |= {skill: min(height, self.cap(skill)) for skill in (*self.electives, *others)}
            if plan := self._plan(required, floors, caps):
                yield plan

    def _plan(self, required: tuple[str, ...], floors: dict[str, int], caps: dict[str, int]) -> Plan | None:
        if any(level > self.lrn for _, level in self.open):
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
        start = {**self.start, **{skill: level for skill, (_, level) in slots.items()}}
        bought = {skill: level for skill, level in floors.items() if level > start.get(skill, 0)}
        return Plan(sum(cost_of(level, start.get(skill, 0)) for skill, level in bought.items()), slots, bought)

    def _may_reach(self, slot: Slot, level: int) -> bool:
        source, start = slot
        return level <= {"bonus": start, "second_package": self.second_cap}.get(source, level)

    def _give_out(
        self, required: tuple[str, ...], floors: dict[str, int], caps: dict[str, int]
    ) -> dict[str, Slot] | None:
        if not self.open:
            return {}
        counts = Counter(sorted(self.open, key=lambda slot: -slot[1]))
        kinds = list(counts)
        size = len(self.sources["package"].levels) if "package" in self.sources else 0
        listed = [skill for source, _ in kinds for skill in self.sources[source].skills or ()]
        skills = [skill for skill in dict.fromkeys([*floors, *listed]) if skill not in self.start]
        skills.sort(key=lambda skill: -floors.get(skill, 0))

        def fits(skill: str, slot: Slot) -> bool:
            source, level = slot
            allowed = self.sources[source].skills
            if source == "package" and skill not in required and len(required) >= size:
                return False
            if source != "package" and skill in required and len(required) <= size:
                return False
            within_cap = level <= caps.get(skill, level) and self._may_reach(slot, floors.get(skill, 0))
            return within_cap and (allowed is None or skill in allowed)

        rows = tuple(
            _Row(
                floors.get(skill, 0),
                skill in required and len(required) <= size,
                tuple(index for index, slot in enumerate(kinds) if fits(skill, slot)),
            )
            for skill in skills
        )
        optional = tuple(source == "bonus" and self.sources[source].skills is None for source, _ in kinds)
        picks = _assign(rows, tuple(level for _, level in kinds), tuple(counts.values()), optional)
        if picks is None:
            return None
        return {skill: kinds[pick] for skill, pick in zip(skills, picks, strict=True) if pick is not None}


class _Row(NamedTuple):
    floor: int
    needs_slot: bool
    kinds: tuple[int, ...]


_Picks = tuple[int | None, ...]


@lru_cache(maxsize=4096)
def _assign(
    rows: tuple[_Row, ...], levels: tuple[int, ...], counts: tuple[int, ...], optional: tuple[bool, ...]
) -> _Picks | None:
    """The cheapest way to give each row a kind of slot, or none. Many courses share one answer."""

    @cache
    def best(index: int, left: tuple[int, ...]) -> tuple[int, _Picks] | None:
        if sum(count for count, may_stay in zip(left, optional, strict=True) if not may_stay) > len(rows) - index:
            return None
        if index == len(rows):
            return 0, ()
        row, found = rows[index], None
        picks: list[int | None] = [kind for kind in row.kinds if left[kind] and (row.floor or not optional[kind])]
        for pick in picks if row.needs_slot else [*picks, None]:
            rest = best(index + 1, tuple(count - (kind == pick) for kind, count in enumerate(left)))
            if rest is not None:
                cost = rest[0] + cost_of(row.floor, 0 if pick is None else levels[pick])
                if found is None or cost < found[0]:
                    found = cost, (pick, *rest[1])
                if cost == 0:
                    break
        return found

    answer = best(0, counts)
    return answer and answer[1]


def skill_costs_of(character: Character, best_targets: Mapping[str, int] | None = None) -> SkillCosts:
    """`best_targets` caps skills, so that their targets are no better than those."""
    skills, sources = character.build.skills, slots_of(character)
    slotted = {skill: (source, level) for source in SOURCES for skill, level in getattr(skills, source).items()}
    start = character.starting_levels

    def characteristic(skill: str) -> int:
        return character.characteristic(character.characteristic_of(skill))

    demands = [
        *skills.bought.items(),
        *((term.skill, 1) for _, term in character.having(NeedsBought)),
        *((term.skill, term.at_least) for _, term in character.having(NeedsLevel)),
        *((term.skill, characteristic(term.skill) - term.at_most) for _, term in character.having(NeedsTarget)),
        *(
            (held.detail, 1)
            for held in character.advantages
            if held.rule.detail == "skill" and not character.level(held.detail)
        ),
    ]
    lrn = character.attributes["lrn"]
    caps = {skill: characteristic(skill) - target for skill, target in (best_targets or {}).items()}
    for _, boost in character.having(Boost):
        if skills.boost:
            caps[skills.boost] = min(boost.cap, lrn) - 1
    spent_on_levels = sum(cost_of(level, start.get(skill, 0)) for skill, level in skills.bought.items())
    return SkillCosts(
        points=character.unspent("skills") + spent_on_levels if "skills" in character.budgets else None,
        lrn=lrn,
        sources=sources,
        open=tuple(
            (source, n) for source, slots in sources.items() for n in open_levels(slots.levels, getattr(skills, source))
        ),
        slotted=slotted,
        start=start,
        floors=dict(sorted((demand for demand in demands if demand[1] > 0), key=lambda demand: demand[1])),
        caps=caps,
        required=tuple(needing_slots(character)),
        electives=character.curriculum.electives if character.curriculum else (),
        elective_cap=tuple(skill for _, term in character.having(ElectiveCap) for skill in term.skills),
        second_cap=min((term.cap for _, term in character.having(SecondPackage)), default=lrn),
    )


def with_plan(build: Build, slots: Mapping[str, Slot], bought: Mapping[str, int]) -> Build:
    tables = {
        source: getattr(build.skills, source)
        | {skill: level for skill, (each, level) in slots.items() if each == source}
        for source in SOURCES
    }
    # A bought level that a higher slot has overtaken is no purchase any more.
    overtaken = [skill for skill, (_, level) in slots.items() if level > build.skills.bought.get(skill, level)]
    standing = {skill: level for skill, level in build.skills.bought.items() if skill not in overtaken}
    return build.put("skills", **tables, bought={**standing, **bought})
