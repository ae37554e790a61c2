"""Small phrases that several layouts share."""

from typing import TYPE_CHECKING

from muster.character import figures
from muster.character.model.character import Character
from muster.rules.describe import describe_term
from muster.rules.terms import BattleTerm

if TYPE_CHECKING:
    from muster.rules.roles import Role


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def target_text(target: int | None) -> str:
    return "–" if target is None else f"{target}+"


def called(character: Character) -> str:
    return f"“{character.build.callsign}”" if character.build.callsign else ""


def flags(character: Character) -> str:
    """What a reader must not miss: that they are dead, or not legal."""
    marks = [status_mark(character), *figures.short_marks(character)]
    return ", ".join(dict.fromkeys(mark.upper() for mark in marks if mark))


def status_mark(character: Character) -> str:
    return "" if character.status == "active" else character.status.upper()


def role_of(character: Character) -> "Role | None":
    return character.rules.roles.get(character.build.role) if character.build.role else None


def trade(character: Character) -> str:
    role = role_of(character)
    if role:
        return role.name
    return character.mos.name if character.mos else ""


def chief_skills(character: Character) -> tuple[str, ...]:
    """Two: Gunnery and Piloting, or what stands for them; for someone who is no soldier, those of their trade."""
    pilot = figures.pilot_skills(character)
    piloting = (pilot.gunnery_skill, pilot.piloting_skill)
    role = role_of(character)
    if role is None or character.mech:
        return piloting
    return tuple(dict.fromkeys([*role.skills, *figures.best_skills(character), *piloting]))[:2]


def initiative_roll(character: Character) -> str:
    return f"2D6 + {character.attributes['ref']}"


def allegiance(character: Character) -> str:
    return character.posting.regiment or character.faction.name


def skill_titles(skills: tuple[str, ...]) -> list[str]:
    """`Gunnery` will do for Gunnery/BattleMech, unless there are two of it."""
    families = [skill.partition("/")[0] for skill in skills]
    return families if len(set(families)) == len(families) else list(skills)


def is_noncombatant(character: Character) -> bool:
    """Has a trade, and no machine to take into a battle."""
    return bool(character.build.role) and not character.mech


def battlefield_rules(character: Character) -> list[str]:
    terms = character.regiment_terms()
    return [describe_term(term, character.rules) for term in terms if isinstance(term, BattleTerm)]


def regiment_rules(character: Character) -> list[str]:
    unwanted = battlefield_rules(character) if is_noncombatant(character) else []
    return [line for line in figures.regiment_rules(character) if line not in unwanted]
