"""A regiment that suits a graduate."""

from muster.character.evaluation.service import posting_flaws
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.wishes import Wishes
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.terms import Tour

_FROM_A_FAVOURED_SCHOOL = 6.0
"""Times as likely as any other regiment, so that about half of all graduates go where their school sends them."""


def likely_regiments(rules: Rules, school: str | None) -> dict[str, float]:
    """Weights for a graduate's posting. A regiment that is only a school's tour is no place to stay."""
    tours = {term.regiment for each in rules.schools.values() for term in each.terms if isinstance(term, Tour)}
    open_to_all = (name for name in rules.offered("regiment") if name not in tours)
    return {
        name: _FROM_A_FAVOURED_SCHOOL if school in rules.regiments[name].recruits_from else 1.0 for name in open_to_all
    }


def join_regiment(character: Character, wishes: Wishes, dice: Dice) -> Build:
    """Not once the 'Mech is rolled, since a regiment would change the column and so the 'Mech."""
    build, rules = character.build, character.rules
    if build.service.regiment or build.service.rating or build.mech.dice or wishes.no_regiment:
        return build
    school = character.course.school_id if character.course else None
    for name in dice.shuffled(likely_regiments(rules, school)):
        if not any(posting_flaws(character, build.service.but(regiment=name))):
            return build.put("service", regiment=name)
    return build
