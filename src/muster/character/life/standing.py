"""Where a character stands in the world, as far as a kit or a life depends on it."""

from muster.character.model.character import Character


def officer_grade(character: Character) -> int:
    """1 for the lowest officer, and 0 for anyone else."""
    officers = character.faction.ranks.officers
    return officers.index(character.rank) + 1 if character.rank in officers else 0


def school_of(character: Character) -> str | None:
    """The school that the character came out of, which is none for a washout."""
    has_graduated = character.admission not in ("washed-out", "rejected")
    return character.course.school_id if character.course and has_graduated else None


def specialty_of(character: Character) -> str | None:
    """The MOS that the character was trained in, or else the first whose two chief skills were picked up."""
    specialties = character.rules.mos
    if trained := character.mos:
        return next(key for key, mos in specialties.items() if mos is trained)
    if character.build.role:
        return None
    held = character.levels
    return next((key for key, mos in specialties.items() if mos.gunnery in held and mos.piloting in held), None)
