"""What `complete` should aim for."""

from muster.rules.models import Concept, Wish
from muster.rules.schema import Attribute, Count, SkillName


class Wishes(Wish):
    """A concept's wish, and what else a caller may ask. A choice in the build always beats a wish."""

    no_regiment: bool = False
    insist: bool = False
    """Fail on a rejection or a washout, rather than go on elsewhere."""
    targets: dict[SkillName, Count] = {}
    """Targets for a career to reach: the starting character is no better, and can get there."""
    raisable: tuple[Attribute, ...] = ()
    """Attributes in the build that were only proposed, and may take points that are left."""
    school_weights: dict[str, float] = {}

    @classmethod
    def from_concept(cls, concept: Concept) -> "Wishes":
        return cls(**{key: getattr(concept, key) for key in Wish.model_fields})
