"""The least that a graduate's skills can cost, found by trying every way to fill the slots.

It imports nothing of Muster's and reads none of its data, so that it cannot share a mistake with the solver.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, product

from tests.character.engine.courses import SPECIALIST, lists_of
from tests.character.making import GUNNERY, PILOTING, SLOTS, split

FREE = {"aii": {"SI: Naval History": 2}, "sun-tzu": {"Tactics": 1}}
BONUS = {"galedon": (1,), "osaka": (1,), "sun-zhang": (2, 1, 1), "wisdom": (3, 2, 1)}
SECOND_PACKAGE = split(
    "Blade, Bureaucracy, Communications/Conventional, Computer, Demolitions, Drive/Ground, Gunnery/Artillery, "
    "Gunnery/Spacecraft, Leadership, Piloting/VTOL, Support Weapons, Survival, Technician/Aerospace, "
    "Technician/Battlesuit, Technician/Mechanic, Unarmed Combat"
)
ON_NO_LIST = ["Gambling", "Forgery", "Swimming", "Riding"]


@dataclass
class Cadet:
    """Admitted, with some skills chosen. A skill in `bought` must end at that level or higher."""

    course: tuple[str, str, str]
    lrn: int
    physical: int
    package: dict[str, int] = field(default_factory=dict)
    bonus: dict[str, int] = field(default_factory=dict)
    second_package: dict[str, int] = field(default_factory=dict)
    bought: dict[str, int] = field(default_factory=dict)

    @property
    def school(self):
        return self.course[0]

    def slots(self):
        """For each table of skills, its levels and the skills that may take them."""
        school, mos, package = self.course
        groups, electives = lists_of(*self.course)
        anything = sorted({*electives.union(*groups), *self.bought, *ON_NO_LIST})
        tables = {"package": (SLOTS[package], sorted(electives.union(*groups)))}
        if bonus := (2, 1, 1) if mos == SPECIALIST else BONUS.get(school):
            tables["bonus"] = (bonus, ["Strategy", "Tactics"] if school == "osaka" else anything)
        if self.second_package:
            tables["second_package"] = (SLOTS["basic-academy"], SECOND_PACKAGE)
        return tables

    def least_levels(self):
        """What the school and the player ask for, beside the required skills."""
        asked = {}
        if self.school == "dover":
            asked = {"SI: General Science": 2, "SI: Literature": 2}
        if self.school in ("dieron", "osaka"):
            asked = {GUNNERY: self.physical - 4, PILOTING: self.physical - 5}
        if self.school == "osaka":
            asked |= {"Medtech": 1, "Small Arms": 1}
        return {skill: max(asked.get(skill, 0), self.bought.get(skill, 0)) for skill in {*asked, *self.bought}}


def fillings(levels, wanted, spare):
    """Every way to give out `levels`. Nothing is asked of a spare skill, so one is as good as another."""
    if not levels:
        yield {}
        return
    level, count = levels[0], levels.count(levels[0])
    for spares in range(min(count, len(spare)) + 1):
        for chosen in combinations(wanted, count - spares):
            left = [skill for skill in wanted if skill not in chosen]
            for rest in fillings(levels[count:], left, spare[spares:]):
                yield dict.fromkeys([*chosen, *spare[:spares]], level) | rest


def whole_tables(cadet, tables, names, required):
    """Every way to fill what is open in the tables that are named."""
    if not names:
        yield tables
        return
    name, (levels, allowed) = names[0]
    held = {*FREE.get(cadet.school, ()), *(skill for table in tables.values() for skill in table)}
    asked = {*required, *cadet.least_levels()}
    unheld = [skill for skill in allowed if skill not in held]
    # Spares that no other table could use go first.
    spare = sorted(set(unheld) - asked, key=lambda skill: (skill not in ON_NO_LIST, skill in SECOND_PACKAGE, skill))
    still_open = sorted((Counter(levels) - Counter(tables[name].values())).elements(), reverse=True)
    for filling in fillings(still_open, [skill for skill in unheld if skill in asked], spare):
        table = tables[name] | filling
        is_elective_too_soon = name == "package" and set(table) - required and required - set(table)
        if not is_elective_too_soon:
            yield from whole_tables(cadet, tables | {name: table}, names[1:], required)


def price(cadet, tables, required, electives):
    """What it costs to buy what these tables leave wanting, and what is bought. None if it cannot be done."""
    start = FREE.get(cadet.school, {}) | tables["package"] | tables["bonus"] | tables["second_package"]
    levels = dict(start)
    for skill, level in [*((skill, 1) for skill in required), *cadet.least_levels().items()]:
        levels[skill] = max(level, levels.get(skill, 0))
    if cadet.school == "galedon":
        highest = max((level for skill, level in levels.items() if skill in electives), default=0)
        levels |= {skill: max(highest, levels[skill]) for skill in ("Survival", "Unarmed Combat")}
    bought = {skill: level for skill, level in levels.items() if level > start.get(skill, 0)}
    if max(levels.values()) > cadet.lrn or any(skill in bought for skill in tables["bonus"]):
        return None
    if any(levels[skill] > 2 for skill in tables["second_package"]):
        return None
    return sum(sum(range(start.get(skill, 0) + 1, level + 1)) for skill, level in bought.items()), bought


def cheapest(cadet):
    """The least points for levels, with the whole `[skills]` table that costs them. None if there is no way."""
    groups, electives = lists_of(*cadet.course)
    groups = [sorted(group) for group in groups if group.isdisjoint(FREE.get(cadet.school, ()))]
    chosen = {"package": cadet.package, "bonus": cadet.bonus, "second_package": cadet.second_package}
    best = None
    for required in map(set, product(*groups)):
        others = {skill for group in groups for skill in group} - required
        for tables in whole_tables(cadet, chosen, list(cadet.slots().items()), required):
            priced = price(cadet, tables, required, electives | others)
            if priced and (best is None or priced[0] < best[0]):
                best = (priced[0], tables | {"bought": priced[1]})
    return best
