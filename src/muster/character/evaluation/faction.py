"""What a faction closes: another's races, schools, regiments and ranks."""

from muster.character.model.character import Character
from muster.character.model.problems import Code
from muster.rules.lookup import listed


def judge_faction(character: Character) -> None:
    build, rules, faction = character.build, character.rules, character.faction
    character.knows("faction", build.faction, "identity", "faction")
    if build.role:
        character.knows("role", build.role, "identity", "role")
    _judge_race(character)
    for application in build.training.applications:
        if application.school in rules.schools and application.school not in rules.schools_of(build.faction):
            cause = f"{rules.schools[application.school].label} is closed to those who serve {faction.label}."
            character.flag(Code.FACTION_SCHOOL, "school", application.school, cause, "Train elsewhere.")
    if build.training.kensai_kami and not faction.dcms:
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
    """Any title may be typed, but the Combine's ranks are the Combine's alone."""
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
