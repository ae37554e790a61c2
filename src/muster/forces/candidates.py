"""Finds the starting character from whom the NPC that is asked for can grow."""

from itertools import permutations
from operator import itemgetter

from muster.character.model.build import Assignment, Build, Priorities, Service, Wishes
from muster.character.model.character import Character
from muster.character.solver.complete import Impossible, finish_character, get_admitted
from muster.character.solver.skill_costs import level_for
from muster.character.solver.spreads import LOWEST_SOUND_ATTRIBUTE
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.careers import careers, grade_of, is_general
from muster.forces.npc_checks import specialties
from muster.forces.requests import NpcRequest
from muster.rules.book import Rules
from muster.rules.schema.base import DEFAULT_RACE, Attribute, Column, Experience
from muster.rules.schema.terms import NeedsTarget

_MOST_CANDIDATES = 400
_MOST_KEPT = 4
_CRIPPLING = 3
"""A point below the lowest attribute is as unlikely as this many levels above the highest likely one."""
_HIGHEST_LIKELY_LEVEL = 6
_PRACTISED = 2
"""The least level of Gunnery and Piloting after years in the field, however gifted the pilot."""
_ORDINARY_TARGET = 4
"""Anyone can be drilled to this. Better takes a gift, or the skill levels would be out of all proportion."""
# Weights, as in a concept. What the targets call for is added to those of REF, ITN and Attributes.
_REF, _ITN, _STUDIOUS_LRN, _OFFICERS_CHA = 3.0, 6.0, 4.5, 3.0
_ATTRIBUTES, _SKILLS, _ADVANTAGES = 12.0, 7.0, 4.0
_ATTRIBUTES_OF_THE_WELL_BRED = 4.0
"""A Clan race and package give ordinary targets by themselves: more points would all go on BLD, LRN and CHA."""


class NobodyFits(MusterError):
    """No legal character has those targets, whatever the dice."""


def widest_gap(rules: Rules) -> int:
    """How far apart Gunnery and Piloting can be. Two skills of one characteristic differ by their levels alone."""
    return rules.advancement.highest_level - 1


def check_targets(targets: dict[str, int], school: str | None, rules: Rules) -> None:
    """Refuses what no search need be run to rule out."""
    for (one, low), (other, high) in permutations(targets.items(), 2):
        first, second = rules.skills.entry(one), rules.skills.entry(other)
        if first and second and first.characteristic == second.characteristic and high - low > widest_gap(rules):
            cause = f"Nobody has {one} {low}+ and {other} {high}+: trained, they differ by {widest_gap(rules)} at most."
            raise NobodyFits(cause, "Ask for targets that are closer together, and then set them as you like.")
    if school is None:
        return
    for term in rules.schools[school].terms:
        if isinstance(term, NeedsTarget) and targets.get(term.skill, 0) > term.at_most:
            cause = f"No graduate of {rules.schools[school].name} has {term.skill} worse than {term.at_most}+."
            raise NobodyFits(cause, "Ask for better, or for another school.")


def find_graduate(
    request: NpcRequest, experience: Experience, targets: dict[str, int], rules: Rules, dice: Dice
) -> Character:
    """Draws candidates until one is admitted, trains as asked, and is believable. None is better than `targets`."""
    check_targets(targets, request.school, rules)
    start = _blank(request, rules)
    candidates: list[tuple[int, Character, Wishes]] = []
    for _ in range(_MOST_CANDIDATES):
        wishes = _wishes(request, experience, targets, start, rules, dice)
        try:
            candidate = get_admitted(start, rules, wishes, dice)
        except Impossible as impossible:
            if impossible.build.rolls:
                continue
            raise _nobody_fits(request, targets, rules, impossible) from None
        # A rejection can change the MOS, or, to or from a school that gives heavier 'Mechs, the weight class.
        if candidate.course and candidate.course.mos_id != request.mos:
            continue
        if wishes.weight_class not in (None, candidate.weight_class):
            continue
        if request.exact and candidate.weight_class and not request.mech:
            continue
        candidates.append((_implausibility(candidate, targets), candidate, wishes))
        if not _implausibility(candidate, targets) or len(candidates) == _MOST_KEPT:
            break
    if not candidates:
        raise MusterError(f"None of {_MOST_CANDIDATES} candidates was admitted.", "Ask for another school.")
    _, candidate, wishes = min(candidates, key=itemgetter(0))
    try:
        return finish_character(candidate, start, wishes, dice)
    except Impossible as impossible:
        raise _nobody_fits(request, targets, rules, impossible) from None


def _blank(request: NpcRequest, rules: Rules) -> Build:
    """The build that candidates start from.

    It has nothing personal, so that a force's pilots share the solver's work.
    """
    build = Build(
        name="Candidate",
        kind="npc",
        faction=request.faction,
        role=request.role,
        race=request.race or DEFAULT_RACE,
        service=Service(regiment=request.regiment, rating=request.rating),
        mech=Assignment(column=request.column),
    )
    return build.replace(priorities=Priorities(mech=0)) if _is_issued_later(request, rules) else build


def _is_issued_later(request: NpcRequest, rules: Rules) -> bool:
    """Whether the 'Mech comes in the career, and not at creation.

    A Clan race and its package take the priorities that any 'Mech but a light one would need.
    """
    if request.role or rules.mos[request.mos or ""].machine != "mech":
        return False
    return request.exact or (_is_trueborn(request, rules) and request.weight_class != "Light")


def _is_trueborn(request: NpcRequest, rules: Rules) -> bool:
    return rules.races[request.race].clan if request.race else rules.faction(request.faction).clan


def _wishes(
    request: NpcRequest, experience: Experience, targets: dict[str, int], start: Build, rules: Rules, dice: Dice
) -> Wishes:
    if request.role:
        level = careers().levels[experience]
        return Wishes(
            no_regiment=request.no_regiment,
            experience=experience,
            year=request.year,
            targets=targets,
            least_level=min(level.role_level, rules.advancement.highest_level),
            best_target=level.role_target,
        )
    faction = rules.faction(request.faction)
    grade = grade_of(request.rank, faction)
    is_practised = experience != "Green" and request.gunnery is None and request.piloting is None
    gift = max(0, _ORDINARY_TARGET - min(targets.values(), default=_ORDINARY_TARGET))
    attributes: dict[Attribute, float] = {"ref": _REF + gift / 2, "itn": _ITN + gift}
    if grade:
        attributes["cha"] = _OFFICERS_CHA
    if grade or dice.between(1, 3) == 1:
        attributes["lrn"] = _STUDIOUS_LRN
    priorities: dict[Column, float] = {
        "attributes": _ATTRIBUTES + 3 * gift,
        "skills": _SKILLS,
        "advantages": _ADVANTAGES,
    }
    if _is_trueborn(request, rules) and max(targets.values()) > _ORDINARY_TARGET:
        priorities["attributes"] = _ATTRIBUTES_OF_THE_WELL_BRED
    has_priority = start.priorities.mech is None
    # Any other machine is issued, whatever it weighs.
    is_weighed = has_priority and rules.mos[request.mos or ""].machine not in ("vehicle", "fighter", "suit")
    return Wishes(
        no_school=request.mos not in specialties(request, rules),
        school=request.school,
        mos=request.mos,
        insist=request.school is not None,
        weight_class=request.weight_class if is_weighed else None,
        # One that the rules lack comes in the log, which can hold another program's spelling of it.
        design=request.mech if has_priority and request.mech in rules.machines else None,
        no_regiment=request.no_regiment or is_general(request.rank, faction),
        least_level=_PRACTISED if is_practised else 1,
        experience=experience,
        year=request.year,
        cadre_tour=dice.between(1, 3) > 1,
        targets=targets,
        most_edge=None if request.edge is None else max(request.edge, rules.starting.edge, 1),
        skills=tuple(grade.skills)[:2] if grade else (),
        attributes=attributes,
        priorities=priorities,
    )


def _implausibility(candidate: Character, targets: dict[str, int]) -> int:
    """Score a candidate's oddness: most for a crippling attribute, and less for needing the levels of a legend."""
    highest_level = max((level_for(candidate, skill, target) for skill, target in targets.items()), default=0)
    weakness = max(0, LOWEST_SOUND_ATTRIBUTE - min(candidate.attributes.values()))
    return _CRIPPLING * weakness + max(0, highest_level - _HIGHEST_LIKELY_LEVEL)


def _nobody_fits(request: NpcRequest, targets: dict[str, int], rules: Rules, reason: Impossible) -> NobodyFits:
    asked = [
        request.role and rules.roles[request.role].name,
        request.school and rules.schools[request.school].label,
        request.mos and rules.mos[request.mos].name,
        request.weight_class,
        *(f"{skill} {target}+" for skill, target in targets.items()),
    ]
    cause = f"No legal character is all that is asked ({', '.join(filter(None, asked))})."
    return NobodyFits(f"{cause} {reason.cause}", "Ask for less.")
