"""What a unit issues to a character whose machine does not come from the Field Manual's table."""

from collections.abc import Mapping

from muster.character.model.character import Character
from muster.rules.issue import issue_odds
from muster.rules.machines.base import VTOL_PILOTING
from muster.rules.schema.creation import Mos


def issue_for(character: Character, mos: Mos | None, year: int | None = None) -> Mapping[str, float]:
    """The designs for this MOS, each with its share of the rolls. Nobody is issued what they cannot drive."""
    if mos is None or mos.machine is None or mos.machine == "ship":
        return {}
    return issue_odds(
        character.rules,
        character.build.faction,
        mos.machine,
        weight_class=character.weight_class if mos.machine == "mech" else None,
        rating=character.equipment_rating,
        year=year,
        vtol=character.level(VTOL_PILOTING) > character.level(mos.piloting),
    )
