"""Attributes, as bought."""

from collections.abc import Iterator
from dataclasses import dataclass

from muster.character.choices.before_school import EarlyChoices
from muster.character.choices.option import OVERSPENT, Mend, Option
from muster.character.choices.priorities import PRIORITY_LEVELS
from muster.character.model.build import Build
from muster.character.model.problems import Code, Problem
from muster.character.solver.attribute_search import describe_refit
from muster.rules.book import Rules
from muster.rules.schema import ATTRIBUTES, Attribute

# A pilot's two targets rest on REF and ITN, so those give way only when they are this far above the rest.
_PHYSICAL_LEAD = 2.5


@dataclass(eq=False)
class AttributeOption(Option):
    attribute: Attribute
    value: int


def trimmed(build: Build, rules: Rules, sparing: Attribute | None = None) -> Build | None:
    """The build with a point less in the attribute that will miss it least."""
    bought = {name: getattr(build.attributes, name) or 0 for name in reversed(ATTRIBUTES) if name != sparing}

    def plenty(name: Attribute) -> float:
        return bought[name] - (_PHYSICAL_LEAD if name in rules.characteristics.physical else 0)

    richest = max(bought, key=plenty)
    return build.put("attributes", **{richest: bought[richest] - 1}) if bought[richest] else None


class AttributeChoices(EarlyChoices):
    STEP = "attributes"

    def all(self) -> Iterator[Option]:
        return (self.score(name, value) for name in ATTRIBUTES for value in self.span(name))

    def span(self, name: Attribute) -> range:
        """What may be bought. A human may pass the race's highest by one, with an advantage."""
        race = self.rules.races.get(self.build.race) or self.rules.races["Human"]
        change = race.changes.get(name, 0)
        highest = race.highest[name] if race.clan else race.highest[name] + 1
        return range(max(0, 1 - change), highest - change + 1)

    def score(self, name: Attribute, value: int) -> AttributeOption:
        present = getattr(self.build.attributes, name)

        def make() -> Build:
            return self.build.put("attributes", **{name: value})

        def obstacle() -> Problem | None:
            problem = self._obstacle(make())
            is_lowering = value < (present or 0)
            return None if problem and problem.code in OVERSPENT.values() and is_lowering else problem

        outcome = self._outcome(make, obstacle, lambda problem: self._take_from_others(make(), name, problem))
        return AttributeOption(f"{name.upper()} {value}", present == value, outcome, name, value)

    def _take_from_others(self, changed: Build, name: Attribute, problem: Problem) -> Mend | None:
        mended = changed
        while problem.code == Code.ATTRIBUTES_OVERSPENT and (less := trimmed(mended, self.rules, name)):
            mended, remaining = less, self._obstacle(less)
            if remaining is None:
                return Mend(describe_refit(changed, mended), mended)
            problem = remaining
        if problem.code != Code.ADVANTAGES_OVERSPENT:
            return None
        # Above the race's highest it takes an advantage too.
        for level in PRIORITY_LEVELS[(changed.priorities.advantages or 0) + 1 :]:
            raised = self._with_priority(mended, "advantages", level)
            if not self._obstacle(raised):
                return Mend(describe_refit(changed, raised), raised)
        return None
