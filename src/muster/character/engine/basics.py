"""The first stages: name, faction, priorities, race and attributes."""

from muster.character.model.character import POOLS, Character, Part
from muster.character.model.problems import Code
from muster.rules.schema.base import ATTRIBUTES, COLUMNS, DEFAULT_RACE, Attribute
from muster.rules.schema.creation import Race
from muster.rules.schema.terms import AttributeChange
from muster.text import counted, listed


def judge_identity(character: Character) -> None:
    build, rules = character.build, character.rules
    character.rank = build.rank
    if not build.name:
        character.flag(Code.NAME_MISSING, "identity", "", "The character has no name.", "Give one.", pending=True)
    character.check_name(rules.factions, build.faction, "identity", "faction")
    if build.role:
        character.check_name(rules.roles, build.role, "identity", "role")


def judge_priorities(character: Character) -> None:
    build, rules = character.build, character.rules
    levels = {column: level for column in COLUMNS if (level := getattr(build.priorities, column)) is not None}
    if unset := [column for column in COLUMNS if column not in levels]:
        cause = f"There is no priority for {listed(unset)}."
        character.flag(Code.PRIORITIES_MISSING, "priorities", "", cause, "Give each one from 0 to 4.", pending=True)
    if rules.options.flexible_priorities:
        left = rules.priorities.flexible_total - sum(levels.values())
        if left < 0:
            cause = f"The priorities add up to {sum(levels.values())}, over {rules.priorities.flexible_total}."
            character.flag(Code.PRIORITIES_OVERSPENT, "priorities", "", cause, "Lower one.")
        elif left and not unset:
            character.advise(Code.PRIORITIES_UNSPENT, "priorities", "", f"{counted(left, 'priority point')} unspent.")
    elif len(set(levels.values())) < len(levels):
        character.flag(
            Code.PRIORITIES_REPEATED, "priorities", "", "A priority is used twice.", "Use each of 0 to 4 once."
        )
    character.budgets = {pool: getattr(rules.priorities, pool)[levels[pool]] for pool in POOLS if pool in levels}

    if character.check_name(character.rules.races, build.race, "priorities", "race"):
        race = rules.races[build.race]
        character.take_terms(build.race, race.terms)
        if "race" in levels and levels["race"] < race.priority:
            cause = f"{build.race} needs Race priority {race.priority}."
            character.flag(Code.RACE_PRIORITY, "priorities", build.race, cause, "Raise it, or choose another race.")


def race_of(character: Character) -> Race:
    """An unknown one, which is reported, stands as the default."""
    return character.rules.races.get(character.build.race) or character.rules.races[DEFAULT_RACE]


def _highest_values(character: Character, race: Race) -> dict[Attribute, int]:
    highest = dict(race.highest)
    for purchase in character.build.advantages:
        rule = character.rules.advantages.get(purchase.name)
        if rule is None or not rule.raises_highest or (rule.humans_only and race.clan):
            continue
        for name in ATTRIBUTES:
            if purchase.detail == name.upper():
                highest[name] = race.highest[name] + rule.raises_highest
    return highest


def judge_attributes(character: Character) -> None:
    build, rules = character.build, character.rules
    race = race_of(character)
    character.highest = _highest_values(character, race)
    for name in ATTRIBUTES:
        bought, change, label = getattr(build.attributes, name), race.changes.get(name, 0), name.upper()
        if bought is None:
            character.flag(Code.ATTRIBUTES_MISSING, "attributes", name, f"{label} is not set.", "Buy it.", pending=True)
            bought = max(0, 1 - change)
        character.raise_attribute(name, "bought", bought)
        if change:
            character.raise_attribute(name, build.race, change)
        character.spending["attributes"].append(Part(label, bought * rules.attributes[name].cost))
        value, highest = character.attributes[name], character.highest[name]
        if value <= race.highest[name] < highest:
            advice = f"{label} may be {highest}, for the advantage that raises it, and is only {value}."
            character.advise(Code.ADVANTAGES_UNUSED, "attributes", name, advice)
        if value < 1:
            character.flag(Code.ATTRIBUTES_LOW, "attributes", name, f"{label} is {value}, below 1.", "Raise it.")
        elif value > highest:
            may_pass = not race.clan and value == race.highest[name] + 1
            hint = "Lower it, or take Exceptional Attribute for it." if may_pass else "Lower it."
            character.flag(Code.ATTRIBUTES_HIGH, "attributes", name, f"{label} is {value}, above {highest}.", hint)


def apply_attribute_changes(character: Character) -> None:
    """Apply a school's changes to attributes. They come after its entrance roll, and may pass the highest value."""
    for origin, term in character.terms_of(AttributeChange):
        name, before = term.attribute, character.attributes[term.attribute]
        character.raise_attribute(name, origin, term.change)
        if character.attributes[name] < 1 <= before and getattr(character.build.attributes, name) is not None:
            cause = f"{origin} takes {-term.change} from {name.upper()}, so it must be {1 - term.change} or more."
            character.flag(Code.ATTRIBUTES_LOW, "school", name, cause, "Raise it.")


def judge_budgets(character: Character) -> None:
    for pool, budget in character.budgets.items():
        left, points = character.unspent(pool), f"{pool.removesuffix('s')} point"
        if left < 0:
            there = f"there {'is' if budget == 1 else 'are'} {budget}"
            cause = f"This makes {counted(budget - left, points)} in all, and {there}."
            character.flag(
                Code(f"{pool}.overspent"), pool, "", cause, f"Spend less, or raise the {pool.title()} priority."
            )
        elif left:
            character.advise(Code(f"{pool}.unspent"), pool, "", f"{counted(left, points)} unspent.")


def advise_mechwarrior(character: Character) -> None:
    for name, least in character.rules.starting.mechwarrior_advice.items():
        if character.level("Piloting/BattleMech") and character.attributes[name] < least:
            advice = f"Some tables want {name.upper()} {least} or more in a MechWarrior."
            character.advise(Code.ATTRIBUTES_MECHWARRIOR, "attributes", name, advice)


def judge_faction(character: Character) -> None:
    build, rules, faction = character.build, character.rules, character.faction
    _judge_race(character)
    for application in build.training.applications:
        if application.school in rules.schools and application.school not in rules.schools_of(build.faction):
            cause = f"{rules.schools[application.school].label} is closed to those who serve {faction.label}."
            character.flag(Code.FACTION_SCHOOL, "school", application.school, cause, "Train elsewhere.")
    if build.training.kensai_kami and not faction.has_kensai_kami:
        cause = f"The {rules.kensai_kami.name} is closed to those who serve {faction.label}."
        character.flag(Code.FACTION_KENSAI_KAMI, "kensai-kami", "", cause, "Decline the place.")
    _judge_rank(character)


def _judge_race(character: Character) -> None:
    race, faction = character.build.race, character.faction
    is_civilian = character.build.role is not None and not character.is_clan
    if faction.races and race in character.rules.races and race not in faction.races and not is_civilian:
        cause = f"A soldier of {faction.label} is of the race {listed(faction.races)}."
        character.flag(Code.FACTION_RACE, "priorities", race, cause, "Choose that race, or another faction.")


def rank_flaw(character: Character, rank: str) -> str:
    """Why the character cannot have this rank, if they cannot.

    Any title may be typed, but the Combine's ranks are the Combine's alone.
    """
    faction = character.faction
    if rank in character.rules.ranks.rising and rank not in faction.ranks.rising:
        return f"{rank} is a DCMS rank, which {faction.label} does not have."
    return ""


def _judge_rank(character: Character) -> None:
    rank, faction = character.build.rank, character.faction
    if not rank or rank in faction.ranks.rising:
        return
    if cause := rank_flaw(character, rank):
        character.flag(Code.FACTION_RANK, "identity", rank, cause, "Give another.")
    elif faction.ranks.rising and not character.build.role:
        advice = f"{rank!r} is not a rank of {faction.label}, and is printed as typed."
        character.advise(Code.RANK_UNKNOWN, "identity", rank, f"{advice} {faction.rank_names.suggest(rank)}")
