"""Experience and weight class, judged from the pilots themselves by the tables that would have rolled them."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from muster.character.figures import pilot_skills
from muster.character.model.character import Character
from muster.rules.book import Rules
from muster.rules.schema import EXPERIENCES, WEIGHT_CLASSES, Experience, WeightClass

_FACES = range(1, 7)
_EXTRA_FOR_STAR = 1


def experience_of(pilots: Sequence[Character], rolled: Experience | None, rules: Rules) -> Experience:
    """The level on the Random Skills Table whose average is nearest theirs.

    A level that was `rolled` stands while it could have given every one of them, since the levels overlap.
    """
    table = rules.tables.skills
    skills = [(each.gunnery, each.piloting) for each in map(pilot_skills, pilots)]
    known = [(gunnery, piloting) for gunnery, piloting in skills if gunnery is not None and piloting is not None]
    if not known:
        return rolled or "Regular"
    if rolled and _all_npcs(pilots):
        gunneries, pilotings = table.gunnery[rolled], table.piloting[rolled]
        if all(gunnery in gunneries and piloting in pilotings for gunnery, piloting in known):
            return rolled

    def usual(level: Experience) -> float:
        return fmean(table.gunnery[level][face] + table.piloting[level][face] for face in _FACES)

    theirs = fmean(map(sum, known))
    return min(EXPERIENCES, key=lambda level: abs(usual(level) - theirs))


def weight_class_of(pilot: Character) -> WeightClass | None:
    """That of the 'Mech in hand. A pilot who has none counts for nothing."""
    mech = pilot.rules.mechs.get(pilot.mech or "")
    return mech.weight_class if mech else None


def lance_weight_of(pilots: Sequence[Character], rolled: WeightClass | None, rules: Rules) -> WeightClass | None:
    """The class on the Lance Composition Table whose average is nearest theirs. A `rolled` one stands likewise."""
    compositions = rules.tables.lance_composition.results
    classes = [weight_class for pilot in pilots if (weight_class := weight_class_of(pilot))]
    if not classes:
        return None if pilots else rolled
    if rolled and _all_npcs(pilots):
        lances = (Counter(row) + Counter({rolled: _EXTRA_FOR_STAR}) for row in compositions[rolled])
        if any(Counter(classes) <= lance for lance in lances):
            return rolled

    def usual(weight_class: WeightClass) -> float:
        return fmean(WEIGHT_CLASSES.index(each) for row in compositions[weight_class] for each in row)

    theirs = fmean(map(WEIGHT_CLASSES.index, classes))
    return min(WEIGHT_CLASSES, key=lambda weight_class: abs(usual(weight_class) - theirs))


def _all_npcs(pilots: Sequence[Character]) -> bool:
    return all(pilot.build.kind == "npc" for pilot in pilots)
