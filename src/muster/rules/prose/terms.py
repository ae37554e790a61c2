"""The rules' terms and entrance rolls in short plain words."""

from typing import assert_never

from muster.rules.book import Rules
from muster.rules.schema.base import Sourced
from muster.rules.schema.creation import Entrance
from muster.rules.schema.terms import (
    AttributeChange,
    AwardMultiplier,
    BansAdvantage,
    Battlefield,
    BonusSkills,
    Boost,
    ChooseMech,
    CommanderNote,
    Discount,
    Drill,
    Edge,
    EdgeOffer,
    ElectiveCap,
    FreeAdvantage,
    FreeSkill,
    HeavierMech,
    ImproveCost,
    ImproveDiscount,
    Increment,
    Initiative,
    Modifier,
    NeedsAdvantage,
    NeedsBought,
    NeedsLevel,
    NeedsSchool,
    NeedsTarget,
    Note,
    OtherColumn,
    SecondPackage,
    ServedWith,
    SkillDice,
    Term,
    Tour,
    WaiveEntrance,
)
from muster.text import counted, listed, ordinal, signed


def describe_source(entry: Sourced) -> str:
    return f"{entry.source} ({entry.mark})" if entry.mark else entry.source


def describe_posting(battalion: int | None, company: int | None) -> str:
    parts = [battalion and f"{ordinal(battalion)} Battalion", company and f"{ordinal(company)} Company"]
    return ", ".join(part for part in parts if part)


def describe_change(change: int) -> str:
    """A modifier goes on the target, so a plus hinders."""
    return f"{signed(change)} ({'harder' if change > 0 else 'easier'})"


def describe_term(term: Term, rules: Rules) -> str:
    conditions = [
        describe_posting(term.battalion, term.company),
        term.mentor and f"under {term.mentor}",
        term.after_months and f"after {counted(term.after_months, 'month')}",
    ]
    scope = ", ".join(condition for condition in conditions if condition)
    text = _effect(term, rules)
    return f"{scope[0].upper()}{scope[1:]}: {text}" if scope else text


def _effect(term: Term, rules: Rules) -> str:
    match term:
        case NeedsAdvantage():
            exactly = f" at {counted(term.points, 'point')}" if term.points else ""
            return f"Needs {term.advantage}{exactly}{', which the training uses up' if term.used_up else ''}."
        case BansAdvantage():
            return f"No {term.advantage}."
        case NeedsTarget():
            return f"Needs {term.skill} at {term.at_most}+ or better."
        case NeedsLevel():
            return f"Needs {term.skill} at level {term.at_least}."
        case NeedsBought():
            return f"{term.skill} must be bought with points."
        case NeedsSchool():
            stay = f", who serve here for at least {counted(term.years, 'year')}" if term.years else ""
            return f"Only for graduates of {rules.schools[term.school].name}{stay}."
        case ElectiveCap():
            return f"No elective above {listed(term.skills)}."
        case AttributeChange():
            return f"{term.attribute.upper()} {signed(term.change)}."
        case FreeAdvantage():
            return f"{term.advantage} free."
        case Edge():
            return f"Edge +{term.points}."
        case EdgeOffer():
            needs = listed((f"{skill} {target}+" for skill, target in term.targets.items()), "and")
            first, *others = (f"+{edge} for {cost}" for cost, edge in enumerate(term.edge, 1))
            offer = f"Extra Edge gives {listed([f'{first} advantage point', *others])}"
            return f"{offer}, with {needs} or better." if needs else f"{offer}."
        case FreeSkill():
            return f"{term.skill} {term.level} free."
        case BonusSkills():
            levels = listed(map(str, term.levels), "and")
            what = f"Bonus skills at levels {levels}" if len(term.levels) > 1 else f"A bonus skill at level {levels}"
            what += ", which points cannot raise"
            return f"{what}: {listed(term.among)}." if term.among else f"{what}."
        case Boost():
            return f"+1 to a skill of your choice, up to level {term.cap}."
        case Increment():
            return f"{term.skill} +1{f', up to level {term.cap}' if term.cap else ''}."
        case Discount():
            what = " ".join(filter(None, [term.subject, "combat" if term.combat_only else "", listed(term.advantages)]))
            return f"{'One' if term.once else 'Each'} {what or 'advantage'} costs {counted(term.points, 'point')} less."
        case SecondPackage():
            return f"May buy a second {rules.packages[term.package].name} package of electives, none above {term.cap}."
        case HeavierMech():
            return f"'Mech priority +{term.steps}."
        case ChooseMech():
            needs = f" with {listed(term.advantages, 'and')}" if term.advantages else ""
            return f"Picks any 'Mech of the weight class{needs}."
        case ServedWith():
            if term.years:
                return f"Has already served the {counted(term.years, 'year')} owed to the {term.regiment}."
            return f"Has served with the {term.regiment}."
        case Tour():
            skills = listed(["Gunnery", "Piloting", *term.skills], "and")
            return f"A cadre tour gives {term.skill_points} Skill Points each in {skills}."
        case WaiveEntrance():
            return f"Passes the entrance roll of {listed((rules.schools[key].label for key in term.schools), 'and')}."
        case OtherColumn():
            return f"Once a lance, may read the 'Mech roll in column {term.column}."
        case Modifier():
            rolls = listed(term.skills, "and") or f"{(term.characteristic or '').title()} skill".strip()
            return f"{describe_change(term.change)} on {rolls} rolls {term.when}{' instead' if term.instead else ''}."
        case AwardMultiplier():
            return f"Skill Point awards ×{term.times} for {listed(term.skills, 'and')}."
        case ImproveDiscount():
            return f"Raising {listed(term.skills)} costs {counted(term.points, 'Adventure Point')} less."
        case ImproveCost():
            return f"Raising or learning a skill takes {term.skill_points} Skill Points."
        case Drill():
            return (
                f"Every {term.months} months, {term.skill_points} Skill Points go to one of four chosen skills in "
                "turn, one for each characteristic."
            )
        case SkillDice():
            return f"Random Skills Table: Piloting die {signed(term.piloting)}, Gunnery die {signed(term.gunnery)}."
        case Initiative():
            return _initiative(term)
        case CommanderNote():
            return f"Lance commanders: {term.text}"
        case Battlefield() | Note():
            return term.text
        case _:
            assert_never(term)


def _initiative(term: Initiative) -> str:
    if term.denies_terrain:
        effect = "Opponents lose their terrain-based Initiative bonuses"
    elif term.on_opponent:
        opponent = f"An opponent who is {term.enemy_experience}" if term.enemy_experience else "The opponent"
        effect = f"{opponent} takes {signed(term.bonus)} Initiative"
    else:
        effect = term.outcome or f"{signed(term.bonus)} Initiative"
    parts = [
        effect,
        term.terrain and f"in {listed(term.terrain)} terrain",
        term.except_terrain and f"outside {listed(term.except_terrain)} terrain",
        term.night and "at night",
        term.scenario and f"in a {term.scenario} scenario",
        term.defending and "when defending",
        term.against_clans and "against Clan forces",
        term.enemy_experience and not term.on_opponent and f"against {term.enemy_experience} troops",
        term.most_units and f"with up to {counted(term.most_units, 'unit')}",
        term.enemy_least_units and f"against {counted(term.enemy_least_units, 'unit')} or more",
        term.most_engagement and f"when neither side has more than {counted(term.most_engagement, 'unit')}",
        term.least_engagement and f"when either side has {counted(term.least_engagement, 'unit')} or more",
        term.most_lances and f"with up to {counted(term.most_lances, 'lance')}",
        term.least_lances and f"with {counted(term.least_lances, 'lance')} or more",
        term.enemy_least_lances and f"against {counted(term.enemy_least_lances, 'lance')} or more",
        term.odds_above and _odds(term.odds_above),
        term.unless_outnumbered and "on turns when it is not outnumbered",
        term.when,
    ]
    text = " ".join(part for part in parts if part)
    if term.times_odds:
        twice, thrice = signed(2 * term.bonus), signed(3 * term.bonus)
        text += f"; {twice} with twice the enemy's units, {thrice} with three times, and so on"
    return f"{text}."


def _odds(above: float) -> str:
    if above < 1:
        return f"unless outnumbered by {1 / above:g} to 1 or more"
    return "while the enemy is outnumbered" + (f" by more than {above:g} to 1" if above > 1 else "")


def describe_failure(entrance: Entrance, rules: Rules) -> str:
    """What a failed entrance roll leads to."""
    if entrance.washout:
        return "you wash out: you keep the package, with standard skills and none of the school's terms"
    if entrance.next_mos:
        return f"you must take {listed(rules.mos[mos].name for mos in entrance.next_mos)} there instead"
    where = "apply " + (
        f"to {listed(rules.schools[key].label for key in entrance.next_schools)}"
        if entrance.next_schools
        else "elsewhere"
    )
    if entrance.barred_schools:
        where += f", but not to {listed(rules.schools[key].label for key in entrance.barred_schools)}"
    if entrance.admitted_anyway_with:
        return f"you get in with {entrance.admitted_anyway_with}, or {where}"
    return f"you {where}" if entrance.package_on_acceptance else f"you keep the package and {where}"


def describe_entrance(entrance: Entrance, rules: Rules) -> str:
    penalty = f" with {entrance.penalty} taken off the roll" if entrance.penalty else ""
    fee = f", then {counted(entrance.advantage_points, 'advantage point')}" if entrance.advantage_points else ""
    return f"{entrance.save.title()} save{penalty}{fee}. If it fails, {describe_failure(entrance, rules)}."


def describe_required(required: tuple[tuple[str, ...], ...]) -> str:
    return ", ".join(map(listed, required))
