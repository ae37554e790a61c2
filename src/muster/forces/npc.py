"""NPCs: whole, legal characters, made by the same `complete` as a player's."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import permutations
from typing import Any

from muster.character.evaluation.evaluate import evaluate
from muster.character.model import log
from muster.character.model.build import Assignment, Build, Service
from muster.character.model.character import Character
from muster.character.model.wishes import Wishes
from muster.character.solver.complete import Impossible, complete
from muster.character.solver.posting import likely_regiments
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces import service
from muster.forces.people import Casting, lore
from muster.forces.request import NpcRequest, settled, specialties
from muster.rules.book import Rules
from muster.rules.describe import counted
from muster.rules.schema import Attribute, Experience
from muster.rules.terms import NeedsSchool, NeedsTarget, SkillDice

MOST_NPCS = 100_000
_MOST_CANDIDATES = 400
_LOWEST_ATTRIBUTE = 3
_HIGHEST_LIKELY_LEVEL = 6
_LEANINGS: tuple[Attribute, ...] = ("bld", "lrn", "cha")


def id_from(content: Any) -> str:
    """The same seed then gives the same ids too, and so the same bytes in a PDF."""
    return sha256(json.dumps(content).encode()).hexdigest()[:12]


def roll_targets(experience: Experience, regiment: str | None, rules: Rules, dice: Dice) -> tuple[int, int]:
    """Gunnery and Piloting, from the Random Skills Table."""
    changes = [term for term in (rules.regiments[regiment].terms if regiment else ()) if isinstance(term, SkillDice)]
    piloting = dice.between(1, 6) + sum(term.piloting for term in changes)
    gunnery = dice.between(1, 6) + sum(term.gunnery for term in changes)
    table = rules.tables.skills
    return table.gunnery[experience][min(8, max(0, gunnery))], table.piloting[experience][min(8, max(0, piloting))]


def _implausibility(candidate: Character, targets: dict[str, int]) -> int:
    """For a crippling attribute, and less so for needing the levels of a legend to reach the targets."""
    levels = [candidate.target(skill) + candidate.level(skill) - target for skill, target in targets.items()]
    weakness = max(0, _LOWEST_ATTRIBUTE - min(candidate.attributes.values()))
    return 3 * weakness + max(0, max(levels, default=0) - _HIGHEST_LIKELY_LEVEL)


class _NobodyFits(MusterError):
    pass


def _check_spread(targets: dict[str, int], rules: Rules) -> None:
    """Two skills of one characteristic differ by their levels alone, which no search need be run to see."""
    widest = rules.advancement.highest_level - 1
    for (one, low), (other, high) in permutations(targets.items(), 2):
        first, second = rules.skill(one), rules.skill(other)
        if first and second and first.characteristic == second.characteristic and high - low > widest:
            cause = f"Nobody has {one} {low}+ and {other} {high}+: trained, they differ by {widest} at most."
            raise _NobodyFits(cause, "Ask for targets that are closer together.")


class Recruiter:
    """Makes NPCs who share no name with each other or with those `taken`."""

    def __init__(self, rules: Rules, dice: Dice, taken: Iterable[str] = ()) -> None:
        self.rules, self.dice = rules, dice
        self._casting = Casting(dice, taken)
        self._rolled_again: Counter[str] = Counter()
        self._made = 0

    @property
    def remarks(self) -> list[str]:
        return [
            f"Gunnery and Piloting were rolled again {counted(times, 'time')}: no graduate of {school} has those."
            for school, times in self._rolled_again.items()
        ]

    def recruit(self, request: NpcRequest, rolled: tuple[int, int] | None = None) -> Character:
        """`rolled` is a Gunnery and Piloting already rolled for this pilot."""
        request = self._posted(settled(request, self.rules))
        mos = self.rules.mos[request.mos or ""]
        named = {mos.gunnery: request.gunnery, mos.piloting: request.piloting}
        given = {skill: target for skill, target in named.items() if target is not None}
        self._check_graduation(request, given)
        refused: list[dict[str, int]] = []
        for _ in range(_MOST_CANDIDATES if request.experience and len(given) < len(named) else 0):
            rolled = rolled or roll_targets(request.experience or "Green", request.regiment, self.rules, self.dice)
            targets = dict(zip(named, rolled, strict=False)) | given
            if targets not in refused:
                with suppress(_NobodyFits):
                    self._check_graduation(request, targets)
                    return self._veteran(self._graduate(request, targets), request, targets)
            refused.append(targets)
            rolled = None
            self._rolled_again[self.rules.schools[request.school].name if request.school else "any school"] += 1
        targets = refused[-1] if refused else given
        return self._veteran(self._graduate(request, targets), request, targets)

    def _check_graduation(self, request: NpcRequest, targets: dict[str, int]) -> None:
        _check_spread(targets, self.rules)
        for term in self.rules.schools[request.school].terms if request.school else ():
            if isinstance(term, NeedsTarget) and targets.get(term.skill, 0) > term.at_most:
                school = self.rules.schools[request.school or ""].name
                cause = f"No graduate of {school} has {term.skill} worse than {term.at_most}+."
                raise _NobodyFits(cause, "Ask for better, or for another school.")

    def _posted(self, request: NpcRequest) -> NpcRequest:
        rules, dice = self.rules, self.dice
        mos = request.mos or dice.pick(specialties(rules, request.school))
        regiment = request.regiment
        if regiment is None and not request.no_regiment:
            weights = {
                name: weight
                for name, weight in likely_regiments(rules, request.school).items()
                if all(
                    term.school == request.school
                    for term in rules.regiments[name].terms
                    if isinstance(term, NeedsSchool)
                )
                # Unasked, a regiment must not bend the odds of the Random Skills Table.
                and SkillDice not in rules.regiments[name].kinds
            }
            regiment = dice.weighted(weights) if weights else None
        enlisted = rules.ranks.enlisted
        place = dice.between(*lore().careers[request.experience or "Green"].ranks)
        return replace(
            request, mos=mos, regiment=regiment, rank=request.rank or enlisted[min(place, len(enlisted) - 1)]
        )

    def _graduate(self, request: NpcRequest, targets: dict[str, int]) -> Character:
        """Draws candidates until one is admitted, trains as asked, and is believable."""
        posting = Service(
            regiment=request.regiment, rating=request.rating, battalion=request.battalion, company=request.company
        )
        start = Build(name="Candidate", kind="npc", rank=request.rank, service=posting)
        start = start.but(mech=Assignment(column=request.column))
        weaklings: list[Character] = []
        for _ in range(_MOST_CANDIDATES):
            try:
                character = evaluate(complete(start, self.rules, self._wishes(request, targets), self.dice), self.rules)
            except Impossible as impossible:
                if impossible.build.rolls:
                    continue
                asked = "".join(f", {skill} {target}+" for skill, target in targets.items())
                cause = f"No legal character is all that is asked ({self._summary(request)}{asked})."
                raise _NobodyFits(f"{cause} {impossible.cause}", "Ask for less.") from None
            # A rejection can change the MOS, or, to or from the Pagoda, the weight class.
            has_mos = character.course is not None and character.course.mos_id == request.mos
            if has_mos and request.weight_class in (None, character.weight_class):
                if not _implausibility(character, targets):
                    return character
                weaklings.append(character)
                if len(weaklings) == 4:
                    break
        if not weaklings:
            raise MusterError(f"None of {_MOST_CANDIDATES} candidates was admitted.", "Ask for another school.")
        return min(weaklings, key=lambda each: _implausibility(each, targets))

    def _summary(self, request: NpcRequest) -> str:
        school = request.school and self.rules.schools[request.school].label
        return ", ".join(filter(None, [school, self.rules.mos[request.mos or ""].name, request.weight_class]))

    def _wishes(self, request: NpcRequest, targets: dict[str, int]) -> Wishes:
        rules, dice = self.rules, self.dice
        favoured = rules.regiments[request.regiment].recruits_from if request.regiment else ()
        is_officer = service.officer_grade(request.rank, rules) > 0
        # The best pilots are gifted as well as practised, or their skill levels would be out of all proportion.
        gift = max(0, 4 - min(targets.values(), default=4))
        attributes: dict[Attribute, float] = {"ref": 3 + gift / 2, "itn": 5 + gift, "cha": 4.5 * is_officer}
        attributes[dice.pick(_LEANINGS)] = 4.5
        return Wishes(
            school=request.school,
            mos=request.mos,
            insist=request.school is not None,
            weight_class=request.weight_class,
            design=request.mech,
            no_regiment=request.regiment is None,
            cadre_tour=dice.between(1, 3) > 1,
            targets=targets,
            skills=service.OFFICERS_SKILLS[:2] if is_officer else (),
            attributes=attributes,
            priorities={"attributes": 9 + 3 * gift, "skills": 7, "advantages": 4},
            school_weights={"standard": 2.0} | dict.fromkeys(favoured, 8.0),
        )

    def _veteran(self, graduate: Character, request: NpcRequest, targets: dict[str, int]) -> Character:
        rules, dice = self.rules, self.dice
        entries: tuple[log.LogEntry, ...] = ()
        age = dice.between(20, 23)
        if targets:
            experience = request.experience or service.experience_for(targets)
            entries = service.years_of_service(graduate, experience, targets, dice)
        else:
            age += service.months_to_reach(request.rank, rules) // 12
        if request.mech and request.mech != graduate.mech:
            entries = (*entries, log.ChangeMech(kind="mech", date=log.FIRST_DAY, design=request.mech))
        persona = self._casting.persona(rules.regiments[request.regiment].people if request.regiment else "")
        self._made += 1
        build = graduate.build.but(
            id=id_from([dice.seed, self._made, repr(request), persona]),
            name=request.name or persona.name,
            callsign=persona.callsign,
            homeworld=persona.homeworld,
            notes="\n".join(filter(None, [persona.line, request.note])),
            age=age,
            tags=request.tags,
            log=entries,
            house_rules=rules.house,
        )
        return evaluate(build, rules)
