"""NPCs: whole, legal characters, made by the same solver as a player's, then given a career and a life."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from muster.character.engine.evaluate import evaluate
from muster.character.engine.replay import replay_career
from muster.character.life.lore import Casting, lore_for
from muster.character.life.proposals import ready_to_play
from muster.character.model import log
from muster.character.model.character import Character
from muster.character.solver.tastes import experience_in
from muster.dice import Dice
from muster.forces.candidates import NobodyFits, check_targets, find_graduate, widest_gap
from muster.forces.careers import (
    Career,
    careers,
    enlisted_rank,
    experience_for,
    grade_of,
    officers_rank,
    ranks_held,
    years_of_service,
)
from muster.forces.npc_checks import specialties, validate_request
from muster.forces.requests import NpcRequest
from muster.rules.book import Rules
from muster.rules.issue import draw_design, issue_odds
from muster.rules.machines.model import Machine
from muster.rules.schema.base import DEFAULT_FACTION, EXPERIENCES, RATINGS, WEIGHT_CLASSES, Experience
from muster.rules.schema.terms import SkillDice
from muster.text import counted

_MOST_ROLLS = 400
_LAST_ROW = 8
_DICE_FOR_A_SEED = 12


def id_from(content: Any) -> str:
    """Derive an id from some content, so that one seed gives the same ids, and the same bytes in a PDF."""
    return sha256(json.dumps(content).encode()).hexdigest()[:12]


class RolledTargets(NamedTuple):
    gunnery: int
    piloting: int


def roll_targets(
    experience: Experience, regiment: str | None, rules: Rules, dice: Dice, faction: str = DEFAULT_FACTION
) -> RolledTargets:
    """Roll Gunnery and Piloting on the Random Skills Table."""
    terms = rules.regiments[regiment].terms if regiment else ()
    changes = [term for term in terms if isinstance(term, SkillDice)]
    bonus, table = rules.faction(faction).skill_dice, rules.tables.skills

    def row(change: int) -> int:
        return min(_LAST_ROW, max(0, dice.between(1, 6) + bonus + change))

    piloting = table.piloting[experience][row(sum(term.piloting for term in changes))]
    gunnery = table.gunnery[experience][row(sum(term.gunnery for term in changes))]
    return RolledTargets(gunnery, piloting)


class Recruiter:
    """Makes NPCs who share no name with each other or with those `taken`."""

    def __init__(self, rules: Rules, dice: Dice, taken: Iterable[str] = ()) -> None:
        self.rules, self.dice = rules, dice
        self._own_dice = dice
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
        """Roll one NPC. `rolled` is a Gunnery and Piloting already rolled for this pilot."""
        request = validate_request(request, self.rules)
        faction = self.rules.faction(request.faction)
        if not self._made:
            self._own_dice = self._casting.dice = self._dice_for(request)
        experience = request.experience or self._implied_experience(request)
        is_commissioned = request.school in lore_for(self.rules, request.faction).commissioning
        if is_commissioned:
            request = request.replace(rank=request.rank or officers_rank(experience or "Green", faction))
        request = self._with_the_rest_rolled(request, experience or "Green")
        if request.role:
            graduate, targets = self._tradesman(request, request.role, experience or "Green")
        else:
            graduate, targets = self._soldier(request, experience, rolled)

        ranks = [request.rank] if request.role else ranks_held(request.rank, faction, is_commissioned)
        entries: list[log.LogEntry] = []
        if experience:
            career = Career(experience, targets, ranks, request.edge or 0)
            entries = years_of_service(graduate, career, request.today or log.FIRST_DAY, self._own_dice)
        if design := self._later_design(graduate, request):
            entries = _with_mech_change(entries, self.rules.machines[design], graduate, request)
        return self._person(graduate, request, ranks[0], entries)

    def _dice_for(self, request: NpcRequest) -> Dice:
        """Dice drawn from the seed and the request, so that a doctor and a yakuza of one seed are not twins."""
        kind = [request.faction, request.role, request.race, request.mos, request.rank, request.experience]
        return Dice(int(id_from([self.dice.roll(_DICE_FOR_A_SEED), self.dice.seed, kind]), 16))

    def _implied_experience(self, request: NpcRequest) -> Experience | None:
        """The experience that a request implies. None for someone just out of training, which is the default."""
        named = [target for target in (request.gunnery, request.piloting) if target is not None]
        grade = grade_of(request.rank, self.rules.faction(request.faction))
        if named:
            return experience_for(min(named))
        if request.role and (titled := self.rules.roles[request.role].experience_of(request.rank)):
            return titled
        if request.role or request.exact or request.edge:
            return experience_in(request.regiment, "Regular", self.rules)
        if grade:
            return max(grade.experience, experience_in(request.regiment, "Green", self.rules), key=EXPERIENCES.index)
        least = experience_in(request.regiment, "Green", self.rules)
        return None if least == "Green" else least

    def _with_the_rest_rolled(self, request: NpcRequest, experience: Experience) -> NpcRequest:
        rules, dice, faction = self.rules, self._own_dice, self.rules.faction(request.faction)
        if request.role:
            return request.replace(rank=request.rank or rules.roles[request.role].titles.get(experience, ""))
        mos = request.mos or dice.pick(specialties(request, rules))
        arm = rules.mos[mos].machine
        has_mech = arm == "mech"
        # The design comes first, since a VTOL takes another skill than a tank does.
        if arm in ("vehicle", "fighter", "suit") and not (request.mech or request.exact):
            odds = issue_odds(rules, request.faction, arm, weight_class=request.weight_class, year=request.year)
            request = request.replace(mech=draw_design(odds, dice))
        # A Clan's one higher enlisted rank leads a Point of several warriors, and a 'Mech is a Point by itself.
        seniority = "Green" if faction.clan and has_mech else experience
        request = request.replace(mos=mos, rank=request.rank or enlisted_rank(seniority, faction, dice))
        if faction.mechs_by_rating and not (request.rating or request.regiment):
            request = request.replace(rating=dice.pick(RATINGS))
        # In the Combine priorities decide the weight class, as they do for a player.
        is_from_the_tables = not faction.has_assignment_table or (request.race and rules.races[request.race].clan)
        if has_mech and is_from_the_tables and not (request.weight_class or request.exact):
            grade, tables = grade_of(request.rank, faction), rules.tables
            lance = dice.on_table(tables.lance_composition.results[dice.on_table(tables.lance_weight.results, 2)])
            weight_class = dice.weighted(grade.weights) if grade and grade.weights else dice.pick(lance)
            request = request.replace(weight_class=weight_class)
        return request

    def _tradesman(self, request: NpcRequest, role: str, experience: Experience) -> tuple[Character, dict[str, int]]:
        chief = self.rules.roles[role].skills[0]
        targets = {chief: careers().levels[experience].role_target} if self.rules.skills.allows(chief) else {}
        return find_graduate(request, experience, targets, self.rules, self._own_dice), targets

    def _soldier(
        self, request: NpcRequest, experience: Experience | None, rolled: tuple[int, int] | None
    ) -> tuple[Character, dict[str, int]]:
        """Rolls targets until a graduate can have them. One with no experience is no better than a Regular."""
        rules, mos = self.rules, self.rules.mos[request.mos or ""]
        skills = rules.chief_skills(mos, rules.machines.entry(request.mech or ""))
        named = dict(zip(skills, (request.gunnery, request.piloting), strict=True))
        given = {skill: target for skill, target in named.items() if target is not None}
        if request.exact and given:
            worst = min(given.values()) + widest_gap(rules)
            given = {skill: min(target, worst) for skill, target in given.items()}
        check_targets(given, request.school, rules)

        refusals: dict[tuple[int, ...], NobodyFits] = {}
        for _ in range(_MOST_ROLLS):
            rolled = rolled or roll_targets(
                experience or "Regular", request.regiment, rules, self._own_dice, request.faction
            )
            targets = dict(zip(skills, rolled, strict=True)) | given
            key, rolled = tuple(targets.values()), None
            if key not in refusals:
                try:
                    return find_graduate(request, experience or "Green", targets, rules, self._own_dice), targets
                except NobodyFits as refusal:
                    refusals[key] = refusal
            if experience:
                self._rolled_again[rules.schools[request.school].name if request.school else "any school"] += 1
        raise refusals[key]

    def _later_design(self, graduate: Character, request: NpcRequest) -> str | None:
        """The machine that the character did not start with: the one asked for, or one for the rank or the year."""
        if request.mech or request.exact or request.role:
            return None if request.mech == graduate.mech else request.mech
        if self.rules.mos[request.mos or ""].machine != "mech":
            return None
        weight_class, grade = request.weight_class, grade_of(request.rank, graduate.faction)
        if weight_class is None and grade and grade.weights:
            owned = graduate.weight_class or WEIGHT_CLASSES[0]
            weight_class = max(self._own_dice.weighted(grade.weights), owned, key=WEIGHT_CLASSES.index)
        weight_class = weight_class or graduate.weight_class
        is_too_new = graduate.mech and not self.rules.machines.in_service([graduate.mech], request.year)
        if weight_class is None or (weight_class == graduate.weight_class and not is_too_new):
            return None
        odds = self.rules.mech_odds(request.faction, weight_class, graduate.equipment_rating, request.year)
        design = draw_design(odds, self._own_dice)
        return None if design == graduate.mech else design

    def _person(self, graduate: Character, request: NpcRequest, rank: str, entries: list[log.LogEntry]) -> Character:
        self._made += 1
        key = id_from([self.dice.seed, self._made, repr(request), graduate.levels, graduate.attributes])
        build = graduate.build.replace(
            id=key,
            name=request.name,
            callsign=request.callsign,
            gender=request.gender,
            rank=rank,
            start_date=None if entries else request.today,
            notes=request.note,
            tags=request.tags,
            service=graduate.build.service.replace(battalion=request.battalion, company=request.company),
            log=tuple(entry.replace(id=id_from([key, number])) for number, entry in enumerate(entries)),
            house_rules=self.rules.house,
        )
        # Creation is as it was, so the life can be told once the years alone are replayed.
        veteran = replace(graduate, build=build, rank=rank)
        replay_career(veteran)
        return evaluate(ready_to_play(veteran, self._casting, request.people), self.rules)


def _with_mech_change(
    entries: list[log.LogEntry], machine: Machine, graduate: Character, request: NpcRequest
) -> list[log.LogEntry]:
    """An officer trades up at the last promotion, and anyone else before the first tour; or later, once it is built."""
    promotions = [place + 1 for place, entry in enumerate(entries) if isinstance(entry, log.Promote)]
    earliest = max(promotions, default=0) if graduate.mech else 0
    today = request.today or log.FIRST_DAY
    days = [entry.date or today for entry in entries]
    place = next((at for at in range(earliest, len(days)) if days[at].year >= machine.year), len(days))
    change = log.ChangeMech(kind="mech", date=[*days, today][place], design=machine.name)
    return [*entries[:place], change, *entries[place:]]
