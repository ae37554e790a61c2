"""What `complete` should aim for."""

from typing import Any

from pydantic import model_validator

from muster.rules.models import Concept, Wish
from muster.rules.schema import Count, Experience, Level, SkillName


class Wishes(Wish):
    """A concept's wish, and what else a caller may ask. A choice in the build always beats a wish."""

    no_regiment: bool = False
    insist: bool = False
    """Fail on a rejection or a washout, rather than go on elsewhere."""
    targets: dict[SkillName, Count] = {}
    """Targets for a career to reach: the starting character is no better, and can get there."""
    least_level: Level = 1
    """That the skills of `targets` are then at, so that talent alone does not reach them."""
    best_target: Count | None = None
    """Points take no skill past this, save to its first level."""
    most_edge: Level | None = None
    experience: Experience = "Green"
    """What the character will be once a career is added, which decides where they may be posted."""

    @model_validator(mode="before")
    @classmethod
    def _without_retired_keys(cls, tables: Any) -> Any:
        """Drafts of format 1 have these, always empty."""
        if not isinstance(tables, dict):
            return tables
        return {key: value for key, value in tables.items() if key not in ("raisable", "school_weights")}

    @classmethod
    def from_concept(cls, concept: Concept) -> "Wishes":
        return cls(**{key: getattr(concept, key) for key in Wish.model_fields})
