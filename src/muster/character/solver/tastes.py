"""What suits a character: pastimes, a specialty, a regiment. None of this is a rule."""

from functools import cache, lru_cache

from muster.character.engine.service import posting_flaws
from muster.character.model.build import Build, Wishes
from muster.character.model.character import Character
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.data_files import read_extra
from muster.rules.schema.base import EXPERIENCES, Experience, Model, Name
from muster.rules.schema.creation import Mos, Regiment
from muster.rules.schema.terms import NeedsAdvantage, SkillDice, Tour

MECHWARRIOR = "battlemech-pilot"
_REGULAR_GUNNERY, _REGULAR_PILOTING = 4, 5


class Pastimes(Model):
    anywhere: tuple[Name, ...]
    inner_sphere: tuple[Name, ...]
    home: tuple[Name, ...]
    clans: tuple[Name, ...]


class Tastes(Model):
    worldly: tuple[Name, ...]
    not_among_clans: tuple[Name, ...]
    of_the_well_born: tuple[Name, ...]
    subjects: dict[Name, tuple[Name, ...]]
    pastimes: Pastimes


@cache
def tastes() -> Tastes:
    return read_extra("tastes.toml", Tastes)


def pastimes_for(character: Character) -> list[str]:
    known = tastes().pastimes
    if character.faction.clan or character.is_clan:
        fitting = (*known.anywhere, *known.clans)
    elif character.faction.is_home:
        fitting = (*known.anywhere, *known.inner_sphere, *known.home)
    else:
        fitting = (*known.anywhere, *known.inner_sphere)
    return [skill for skill in fitting if character.rules.skills.allows(skill)]


def specialty_of(character: Character, wishes: Wishes) -> Mos | None:
    """The MOS of the training; with none, the one that the character has to learn alone.

    Its chief skills are those of any machine that is wished for.
    """
    mos, rules = _specialty(character, wishes), character.rules
    if mos and wishes.design:
        gunnery, piloting = rules.chief_skills(mos, rules.machines[wishes.design])
        return mos.model_copy(update={"gunnery": gunnery, "piloting": piloting})
    return mos


def _specialty(character: Character, wishes: Wishes) -> Mos | None:
    build, rules = character.build, character.rules
    if character.mos or build.role:
        return character.mos
    if wishes.mos:
        return rules.mos.get(wishes.mos)
    has_other_plans = wishes.skills or build.priorities.mech == 0 or build.mech.design
    return None if has_other_plans else rules.mos[MECHWARRIOR]


def hoped_targets(character: Character, wishes: Wishes) -> dict[str, int]:
    """The worst that a player would be content with, where the points allow: a Regular's 4/5."""
    mos = specialty_of(character, wishes)
    if mos is None or wishes.targets or wishes.master or character.build.kind != "pc":
        return {}
    hoped = {mos.gunnery: _REGULAR_GUNNERY, mos.piloting: _REGULAR_PILOTING}
    return {skill: target for skill, target in hoped.items() if character.rules.skills.allows(skill)}


def unschooled_share(faction: str, rules: Rules) -> float:
    """The share of a faction's MechWarriors who have no school: all, if it lists none."""
    return rules.faction(faction).unschooled if rules.schools_of(faction) else 1.0


def wished_advantages(character: Character, wishes: Wishes) -> tuple[str, ...]:
    role = character.role
    return (*wishes.advantages, *role.advantages) if role else wishes.advantages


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
    """Pick a regiment for the character.

    Not once the 'Mech is rolled, since a regiment would change the column and so the 'Mech.
    """
    build, rules, role = character.build, character.rules, character.role
    if build.service.regiment or build.service.rating or build.mech.dice or wishes.no_regiment:
        return build
    if role and not role.military:
        return build
    school = character.course.school_id if character.course else None
    weights = dict(_likely_regiments(rules, build.faction, school, wishes.experience, wishes.year))
    while weights:
        name = dice.weighted(weights)
        regiment = rules.regiments[name]
        is_too_grand = regiment.on_request and character.admission == "washed-out"
        is_out_of_place = is_too_grand or any(map(character.has, unbecoming(regiment, rules)))
        if not is_out_of_place and not any(posting_flaws(character, build.service.replace(regiment=name))):
            return build.put("service", regiment=name)
        del weights[name]
    return build


@lru_cache(maxsize=256)
def _likely_regiments(
    rules: Rules, faction: str, school: str | None, experience: Experience, year: int | None
) -> dict[str, float]:
    tours = {term.regiment for each in rules.schools.values() for term in each.terms if isinstance(term, Tour)}
    weights = {}
    for name in rules.regiments_of(faction):
        regiment = rules.regiments[name]
        # A school's tour is no place to stay, and unasked a regiment must not bend the Random Skills Table's odds.
        if regiment.disabled or name in tours or SkillDice in regiment.kinds or school in regiment.shuns:
            continue
        is_too_grand = regiment.on_request and experience not in _PROVEN
        is_formed = year is None or regiment.formed <= year
        if is_formed and not is_too_grand and experience_in(name, experience, rules) == experience:
            weights[name] = FAVOURED if school in regiment.recruits_from else 1.0
    return weights
