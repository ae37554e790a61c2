"""Which schools and regiments go together. None of this is a rule."""

from functools import lru_cache

from muster.character.evaluation.service import posting_flaws
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.wishes import Wishes
from muster.character.solver.tastes import role_of
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.models import Regiment
from muster.rules.schema import EXPERIENCES, Experience
from muster.rules.terms import NeedsAdvantage, SkillDice, Tour

FAVOURED = 6.0
"""Times as likely, for a regiment and a school that it recruits from: about half go where their school sends them."""
_PROVEN: tuple[Experience, ...] = ("Veteran", "Elite")


def experience_in(regiment: str | None, rolled: Experience, rules: Rules) -> Experience:
    """A rolled level of experience, brought within what the regiment is known for."""
    known = rules.regiments.get(regiment or "")
    if known and known.least_experience:
        rolled = max(rolled, known.least_experience, key=EXPERIENCES.index)
    if known and known.most_experience:
        rolled = min(rolled, known.most_experience, key=EXPERIENCES.index)
    return rolled


def unbecoming(regiment: Regiment, rules: Rules) -> set[str]:
    """The advantages that mark out those whom the regiment shuns, such as a noble's Title."""
    marks = set()
    for school in (rules.schools[name] for name in regiment.shuns):
        marks |= {term.advantage for term in school.terms if isinstance(term, NeedsAdvantage) and not term.used_up}
        if school.entrance and school.entrance.admitted_anyway_with:
            marks.add(school.entrance.admitted_anyway_with)
    return marks


def join_regiment(character: Character, wishes: Wishes, dice: Dice) -> Build:
    """Not once the 'Mech is rolled, since a regiment would change the column and so the 'Mech."""
    build, rules, role = character.build, character.rules, role_of(character)
    if build.service.regiment or build.service.rating or build.mech.dice or wishes.no_regiment:
        return build
    if role and not role.military:
        return build
    school = character.course.school_id if character.course else None
    weights = dict(_likely_regiments(rules, build.faction, school, wishes.experience))
    while weights:
        name = dice.weighted(weights)
        regiment = rules.regiments[name]
        is_too_grand = regiment.on_request and character.admission == "washed-out"
        is_out_of_place = is_too_grand or any(map(character.has, unbecoming(regiment, rules)))
        if not is_out_of_place and not any(posting_flaws(character, build.service.but(regiment=name))):
            return build.put("service", regiment=name)
        del weights[name]
    return build


@lru_cache(maxsize=256)
def _likely_regiments(rules: Rules, faction: str, school: str | None, experience: Experience) -> dict[str, float]:
    tours = {term.regiment for each in rules.schools.values() for term in each.terms if isinstance(term, Tour)}
    weights = {}
    for name in rules.regiments_of(faction):
        regiment = rules.regiments[name]
        # A school's tour is no place to stay, and unasked a regiment must not bend the Random Skills Table's odds.
        if regiment.disabled or name in tours or SkillDice in regiment.kinds or school in regiment.shuns:
            continue
        is_too_grand = regiment.on_request and experience not in _PROVEN
        if not is_too_grand and experience_in(name, experience, rules) == experience:
            weights[name] = FAVOURED if school in regiment.recruits_from else 1.0
    return weights
