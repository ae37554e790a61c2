"""Buying and dropping advantages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from muster.character.choices.option import Choices, Option
from muster.character.choices.service import regiments_open_to
from muster.character.model.build import Build, Purchase, Service
from muster.character.model.problems import Code, Problem
from muster.character.solver.feasibility import firm_problems, obliged, up_to
from muster.rules.schema.base import ATTRIBUTES
from muster.rules.schema.terms import Discount
from muster.search import mentions, squash


@dataclass(eq=False)
class PurchaseOption(Option):
    purchase: Purchase


@dataclass(eq=False)
class DropOption(Option):
    purchase: Purchase


class AdvantageChoices(Choices):
    STEP = "advantages"

    def all(self) -> Iterator[Option]:
        for name in self.rules.advantages.offered:
            for detail in self.details(name):
                yield from self.levels(name, detail)
        yield from self.drops()

    def details(self, name: str) -> list[str]:
        """The skills, attributes or subjects that it can be for; one empty string if it needs none."""
        rule = self.rules.advantages[name]
        if rule.detail is None:
            return [""]
        offered = {
            "skill": sorted(self.so_far.levels),
            "attribute": [attribute.upper() for attribute in ATTRIBUTES],
            "subject": list(rule.subjects),
        }
        held = [purchase.detail for purchase in self.build.advantages if purchase.name == name]
        return list(dict.fromkeys([*offered[rule.detail], *held]))

    def levels(self, name: str, detail: str = "") -> list[PurchaseOption]:
        """One option for each level, or just one for an advantage without levels."""
        most = self.rules.advantages[name].levels
        if most is None:
            return [self.buying(Purchase(name=name, detail=detail))]
        return [self.buying(Purchase(name=name, points=points, detail=detail)) for points in range(1, most + 1)]

    def drops(self) -> list[DropOption]:
        owned, found = self.build.advantages, []
        for index, purchase in enumerate(owned):
            make = partial(self.build.replace, advantages=owned[:index] + owned[index + 1 :])
            found.append(DropOption(f"Drop {purchase.name}", False, self._always_open(make), purchase))
        return found

    def cheapening_regiments(self, purchase: Purchase | None = None) -> list[str]:
        """Those whose discount would apply to the purchase, or to any. None once a pledge has fixed the regiment."""

        def applies(term: Discount) -> bool:
            if purchase is None:
                return True
            is_listed = not term.advantages or purchase.name in term.advantages
            return is_listed and mentions(purchase.detail, term.subject)

        if self.build.service.pledged:
            return []
        return [name for name, discounts in self._regiments_discounts.items() if any(map(applies, discounts))]

    @cached_property
    def _regiments_discounts(self) -> dict[str, list[Discount]]:
        regiments = {name: self.rules.regiments[name] for name in regiments_open_to(self.build, self.rules)}
        return {
            name: [term for term in regiment.terms if isinstance(term, Discount)]
            for name, regiment in regiments.items()
            if Discount in regiment.kinds
        }

    def _obstacle(self, changed: Build) -> Problem | None:
        if any(problem.step in ("school", "skills") for problem in self.so_far.problems):
            return super()._obstacle(changed)
        # The skills are settled, so what they could cost need not be worked out for every advantage.
        problems = firm_problems(obliged(up_to(changed, self.rules, self.STEP), self.rules), self._tolerated)
        return problems[0] if problems else None

    def is_too_dear(self, name: str) -> bool:
        """A quick answer for a long list: if true, one more of this advantage is closed however it is bought."""
        character, rule = self.so_far, self.rules.advantages[name]
        discounts = [term for _, term in character.terms_of(Discount)]
        discounts += [term for terms in self._regiments_discounts.values() for term in terms]
        if any(not term.advantages or name in term.advantages for term in discounts):
            return False
        is_judged = "advantages" in character.budgets and not self.build.waivers
        is_required = character.has(name) and not any(each.name == name for each in self.build.advantages)
        return is_judged and not is_required and (1 if rule.levels else rule.cost) > character.unspent("advantages")

    def buying(self, purchase: Purchase) -> PurchaseOption:
        """The option of buying an advantage.

        Buying again changes the level. What only a regiment's discount makes affordable comes with that regiment.
        """
        build, held = self.build, self._held(purchase)

        def make() -> Build:
            advantages = tuple(purchase if each is held else each for each in build.advantages)
            bought = build.replace(advantages=advantages if held else (*advantages, purchase))
            regiments = self.cheapening_regiments(purchase)
            if regiments and self._obstacle(bought):
                joined = bought.replace(service=Service(regiment=regiments[0], rating=build.service.rating))
                return bought if self._obstacle(joined) else joined
            return bought

        def obstacle() -> Problem | None:
            problem = self._obstacle(make())
            is_lowering = held is not None and (purchase.points or 1) < (held.points or 1)
            return None if problem and problem.code == Code.ADVANTAGES_OVERSPENT and is_lowering else problem

        selected = held is not None and purchase.points in (None, held.points or 1)
        return PurchaseOption(describe_purchase(purchase), selected, self._outcome(make, obstacle), purchase)

    def _held(self, purchase: Purchase) -> Purchase | None:
        has_detail = self.rules.advantages[purchase.name].detail is not None
        for held in self.build.advantages:
            if held.name == purchase.name and (not has_detail or squash(held.detail) == squash(purchase.detail)):
                return held
        return None


def describe_purchase(purchase: Purchase) -> str:
    level = f" {purchase.points}" if purchase.points else ""
    detail = f" ({purchase.detail})" if purchase.detail else ""
    return f"{purchase.name}{level}{detail}"
