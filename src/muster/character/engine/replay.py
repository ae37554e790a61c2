"""Replays the career log. An entry that no longer holds is flagged and has no effect; it is never dropped."""

from collections import Counter
from typing import Any, NamedTuple, assert_never

from muster.character.engine.basics import rank_flaw
from muster.character.engine.log_text import summarise
from muster.character.engine.possessions import CannotTrade, buy, sell
from muster.character.engine.service import posting_flaws
from muster.character.engine.set_figures import PrintedAdvantage, set_figures
from muster.character.engine.skills import attend
from muster.character.model import log
from muster.character.model.character import Character, Event, Part, Wounds
from muster.character.model.log import moments
from muster.character.model.problems import Code
from muster.errors import InputError
from muster.rules.machines.catalogue import Machines
from muster.rules.machines.model import UnknownMachine
from muster.rules.schema.terms import AwardMultiplier, Drill, Edge, ImproveCost, ImproveDiscount
from muster.rules.source import Table
from muster.text import counted, listed, signed

ORIGIN = "career"


class _DoesNotHold(Exception):
    pass


def replay_career(character: Character) -> None:
    entries = character.build.log
    character.date = character.build.start_date or character.date
    for place, (entry, moment) in enumerate(zip(entries, moments(entries), strict=True)):
        event = Event(entry, place, moment.day, summarise(entry, character))
        if entry.taken_back:
            character.taken_back.append(event)
            continue
        character.history.append(_replay(character, event))
        if moment.runs_backwards:
            advice = f"Log entry {place + 1} runs backwards, from {character.date} to {moment.day}."
            character.advise(Code.CAREER_DATE, "career", str(place + 1), advice)
        character.date = moment.reached


def _replay(character: Character, event: Event) -> Event:
    """Apply an entry. Returns its event with the effect, or else with the flaw."""
    number = event.place + 1
    try:
        _require_known_names(character, event.entry, f"log[{number}]")
        effect = _apply(character, event.entry)
    except (_DoesNotHold, CannotTrade, InputError) as flaw:
        cause = f"Log entry {number} ({event.text}) does not hold: {flaw}"
        character.flag(Code.CAREER_ENTRY, "career", str(number), cause, "Take it back, or supply what it needs.")
        return event._replace(flaw=str(flaw))
    return event._replace(text=f"{event.text}: {effect}") if effect else event


def _require_known_names(character: Character, entry: log.LogEntry, place: str) -> None:
    rules = character.rules

    def require(table: Table[Any] | Machines, *names: str | None) -> None:
        for name in filter(None, names):
            if not character.check_name(table, name, "career", place):
                raise _DoesNotHold(f"the rules have no {table.noun} {name!r}.")

    match entry:
        case log.Award() | log.Study() | log.Improve():
            require(rules.skills, entry.skill)
        case log.YearsOfService():
            require(rules.skills, *entry.levels)
        case log.SetFigures():
            require(rules.skills, *(skill for skill, level in entry.skills.items() if level))
            require(rules.advantages, *(PrintedAdvantage.read(text, rules).name for text in entry.advantages))
            if entry.mech in rules.machines:
                require(rules.machines, entry.mech)
        case log.Transfer():
            require(rules.regiments, entry.regiment)
            require(rules.skills, *entry.drill)
        case log.ChangeMech() if entry.design in rules.machines:
            require(rules.machines, entry.design)


def _apply(character: Character, entry: log.LogEntry) -> str:
    """Change the character, or raise `_DoesNotHold` before changing anything. Returns the effect, in words."""
    match entry:
        case log.Award():
            return _award(character, entry)
        case log.MonthsPass():
            earned = entry.months * character.attributes["lrn"]
            character.unplaced_skill_points += earned
            return ", ".join([f"{earned} SP to place", *_pass_months(character, entry.months)])
        case log.Study():
            _need(entry.skill_points, character.unplaced_skill_points, "unplaced Skill Point")
            character.unplaced_skill_points -= entry.skill_points
            character.earn(entry.skill, entry.skill_points)
        case log.Improve():
            return _improve(character, entry.skill)
        case log.RaiseEdge():
            price = edge_price(character)
            _spend_adventure_points(character, price)
            character.edge_parts.append(Part(ORIGIN, 1))
            return f"now {character.edge}, for {price} AP"
        case log.RaiseAttribute():
            if character.attributes[entry.attribute] >= character.highest[entry.attribute]:
                raise _DoesNotHold(f"{entry.attribute.upper()} may not pass {character.highest[entry.attribute]}.")
            _spend_adventure_points(character, entry.adventure_points)
            character.raise_attribute(entry.attribute, ORIGIN, 1)
        case log.SetFigures():
            return ", ".join(set_figures(character, entry, "set"))
        case log.Cbills():
            _need(-entry.amount, character.cbills, "C-bill")
            character.cbills += entry.amount
        case log.Promote():
            if flaw := rank_flaw(character, entry.rank):
                raise _DoesNotHold(flaw)
            character.rank = entry.rank
        case log.Transfer():
            _transfer(character, entry)
        case log.ChangeMech():
            _change_machine(character, entry)
        case log.AttendKensaiKami():
            _attend_kensai_kami(character)
        case log.Injury():
            character.injuries.append(entry.note or "injured")
        case log.Recovery():
            character.injuries.clear()
            character.wounds = Wounds()
        case log.Wounded():
            lethal, bruise = character.wounds
            character.wounds = Wounds(max(0, lethal + entry.lethal), max(0, bruise + entry.bruise))
        case log.ChangeStatus():
            character.status = entry.status
        case log.ScenarioPlayed():
            character.kills += entry.kills
        case log.Buy():
            return buy(character, entry)
        case log.Sell():
            return sell(character, entry)
        case log.LoseMech():
            if character.mech is None:
                raise _DoesNotHold("there is no machine to lose.")
            character.machine = None
        case log.YearsOfService():
            return _serve(character, entry)
        case log.ModernPromotion() | log.ArminasPoint():
            pass  # They change only a fan rule set's own figures, which `styles` works out from the history.
        case _:
            assert_never(entry)
    return ""


def _need(amount: int, held: int, noun: str) -> None:
    if amount > held:
        raise _DoesNotHold(f"it takes {counted(amount, noun)}, and there {'is' if held == 1 else 'are'} {held:,}.")


def _spend_adventure_points(character: Character, amount: int) -> None:
    _need(amount, character.adventure_points, "Adventure Point")
    character.adventure_points -= amount


def _award(character: Character, entry: log.Award) -> str:
    if entry.skill_points and not entry.skill:
        raise _DoesNotHold("Skill Points are awarded in a skill, and it names none.")
    character.adventure_points += entry.adventure_points
    if not (entry.skill and entry.skill_points):
        return ""
    # A battalion's multiplier replaces the regiment's; they do not compound.
    times = max(
        (term.times for _, term in character.terms_of(AwardMultiplier) if entry.skill in term.skills), default=1
    )
    character.earn(entry.skill, entry.skill_points * times)
    return f"×{times} makes {entry.skill_points * times} SP" if times > 1 else ""


def _pass_months(character: Character, months: int) -> list[str]:
    character.months += months
    character.months_in_posting += months
    skills = character.posting.drill
    if not skills:
        return []
    drilled = Counter[str]()
    done = character.months_drilled
    for _, drill in character.terms_of(Drill):
        for turn in range(done // drill.months, (done + months) // drill.months):
            drilled[skills[turn % len(skills)]] += drill.skill_points
    for skill, points in drilled.items():
        character.earn(skill, points)
    character.months_drilled += months
    return [f"drill {signed(points)} SP in {skill}" for skill, points in drilled.items()]


def _within_highest_level(character: Character, skill: str, level: int) -> None:
    if level > character.rules.advancement.highest_level:
        raise _DoesNotHold(f"{skill} may not pass level {character.rules.advancement.highest_level}.")


def _improve(character: Character, skill: str) -> str:
    level = character.level(skill) + 1
    _within_highest_level(character, skill, level)
    price = improvement_price(character, skill, level)
    _need(price.skill_points, character.skill_points.get(skill, 0), f"{skill} Skill Point")
    _spend_adventure_points(character, price.adventure_points)
    character.earn(skill, -price.skill_points)
    character.raise_skill(skill, ORIGIN, 1)
    return f"level {level}, for {price.skill_points} SP and {price.adventure_points} AP"


def _transfer(character: Character, entry: log.Transfer) -> None:
    for _, cause, _ in posting_flaws(character, entry):
        raise _DoesNotHold(cause)
    before = character.posting
    if (entry.regiment, entry.battalion, entry.mentored) != (before.regiment, before.battalion, before.mentored):
        character.months_in_posting = 0
    if entry.regiment != before.regiment:
        character.months_drilled = 0
        if entry.regiment and not character.build.service.rating:
            character.equipment_rating = character.rules.regiments[entry.regiment].rating
            character.rating_origin = f"the {entry.regiment}"
    if character.posting.regiment and not entry.regiment and not character.build.service.rating:
        character.rating_origin = f"last served with the {character.posting.regiment}"
    character.posting = entry


def _change_machine(character: Character, entry: log.ChangeMech) -> None:
    machine = character.rules.machines[entry.design]
    if isinstance(machine, UnknownMachine) and entry.chassis:  # It came in a unit list.
        listed_as = entry.model_dump(include={"chassis", "model", "motion"})
        machine = UnknownMachine(name=entry.design, kind=entry.arm or "mech", **listed_as)
        # The catalogue may have gained it since. It keeps the name that it was stored under.
        if known := character.rules.machines.listed_as(entry.chassis, entry.model, machine.kind):
            machine = known.model_copy(update={"name": entry.design})
    character.take_machine(machine)


def _attend_kensai_kami(character: Character) -> None:
    rule = character.rules.kensai_kami
    if rule.disabled:
        raise _DoesNotHold("the house rules ban it.")
    if not character.faction.has_kensai_kami:
        raise _DoesNotHold(f"it is closed to those who serve {character.faction.label}.")
    if character.kensai_kami:
        raise _DoesNotHold("the character has already attended.")
    is_good_enough = all(
        character.level(skill) and character.target(skill) <= rule.career_target for skill in rule.skills
    )
    if not (is_good_enough and character.level(rule.career_skill)):
        skills = listed(rule.skills, "and")
        raise _DoesNotHold(f"it needs {skills} at {rule.career_target}+ or better, and {rule.career_skill}.")
    attend(character, character.rules.advancement.highest_level)
    character.edge_parts += [Part(rule.name, term.points) for term in rule.terms if isinstance(term, Edge)]


def _serve(character: Character, entry: log.YearsOfService) -> str:
    """The months' Skill Points pay for the levels; any left over went on duty, and are not kept."""
    for skill, level in entry.levels.items():
        _within_highest_level(character, skill, level)
    price = price_of_levels(character, entry.levels)
    _need(price.skill_points, entry.months * character.attributes["lrn"], "Skill Point")
    _need(price.adventure_points, character.adventure_points + entry.adventure_points, "Adventure Point")
    character.adventure_points += entry.adventure_points - price.adventure_points
    gained = {skill: level for skill, level in entry.levels.items() if level > character.level(skill)}
    for skill, level in gained.items():
        character.raise_skill(skill, ORIGIN, level - character.level(skill))
    return ", ".join([*(f"{skill} {level}" for skill, level in gained.items()), *_pass_months(character, entry.months)])


class Price(NamedTuple):
    skill_points: int
    adventure_points: int


def improvement_price(character: Character, skill: str, level: int) -> Price:
    """What it takes to reach `level` from the one below."""
    skill_points = [term.skill_points for _, term in character.terms_of(ImproveCost)]
    discount = sum(term.points for _, term in character.terms_of(ImproveDiscount) if skill in term.skills)
    return Price(min(skill_points, default=character.rules.advancement.skill_points), max(0, level - discount))


def price_of_levels(character: Character, levels: dict[str, int]) -> Price:
    prices = [
        improvement_price(character, skill, level)
        for skill, reached in levels.items()
        for level in range(character.level(skill) + 1, reached + 1)
    ]
    return Price(sum(price.skill_points for price in prices), sum(price.adventure_points for price in prices))


def edge_price(character: Character) -> int:
    return character.rules.advancement.edge_cost * (character.edge + 1)
