"""The Kensai Kami, and advantages."""

from collections.abc import Iterator
from functools import partial

from muster.character.choices.option import Judge, Option, always_open
from muster.character.model.build import Build, Purchase, Service
from muster.character.model.character import Problem
from muster.rules.lookup import mentions, squash
from muster.rules.schema import ATTRIBUTES
from muster.rules.terms import Discount


def kensai_options(judge: Judge) -> Iterator[Option]:
    build = judge.build
    for takes, label in ((False, "Do not attend"), (True, "Take the place")):
        make = partial(build.put, "training", kensai_kami=takes)
        selected = build.training.kensai_kami == takes
        yield judge.offer(
            "kensai-kami", takes, label, make, selected=selected, judged_by=None if takes else always_open
        )


def advantage_options(judge: Judge) -> Iterator[Option]:
    build, rules = judge.build, judge.rules
    for name in rules.offered("advantage"):
        rule = rules.advantages[name]
        for detail in details_on_offer(judge, name):
            for points in range(1, rule.levels + 1) if rule.levels else [None]:
                yield buying(judge, Purchase(name=name, points=points, detail=detail))
    for index, purchase in enumerate(build.advantages):
        make = partial(build.but, advantages=build.advantages[:index] + build.advantages[index + 1 :])
        yield judge.offer(
            "drop", (purchase.name, purchase.detail), f"Drop {purchase.name}", make, judged_by=always_open
        )


def details_on_offer(judge: Judge, name: str) -> list[str]:
    rule = judge.rules.advantages[name]
    details = {
        None: [""],
        "skill": sorted(judge.so_far.levels),
        "attribute": [attribute.upper() for attribute in ATTRIBUTES],
        "subject": list(rule.subjects),
    }[rule.detail]
    held = [purchase.detail for purchase in judge.build.advantages if purchase.name == name and rule.detail]
    return list(dict.fromkeys([*details, *held]))


def cheapening_regiments(judge: Judge, purchase: Purchase) -> list[str]:
    return [
        name
        for name, regiment in judge.rules.regiments.items()
        if Discount in regiment.kinds
        and not regiment.disabled
        and any(
            isinstance(term, Discount)
            and purchase.name in (term.advantages or [purchase.name])
            and mentions(purchase.detail, term.subject)
            for term in regiment.terms
        )
    ]


def buying(judge: Judge, purchase: Purchase) -> Option:
    """Buying again changes the level. What only a regiment's discount makes affordable comes with that regiment."""
    build = judge.build
    has_detail = judge.rules.advantages[purchase.name].detail is not None

    def is_same(held: Purchase) -> bool:
        return held.name == purchase.name and (not has_detail or squash(held.detail) == squash(purchase.detail))

    held = next(filter(is_same, build.advantages), None)
    advantages = tuple(purchase if each is held else each for each in build.advantages)
    bought = build.but(advantages=advantages if held else (*advantages, purchase))
    is_lowering = held is not None and (purchase.points or 1) < (held.points or 1)

    def make() -> Build:
        regiments = [] if build.service.pledged else cheapening_regiments(judge, purchase)
        if regiments and judge.obstacle(bought):
            joined = bought.but(service=Service(regiment=regiments[0], rating=build.service.rating))
            return bought if judge.obstacle(joined) else joined
        return bought

    def obstacle() -> Problem | None:
        problem = judge.obstacle(make())
        return None if problem and problem.code == "advantages.overspent" and is_lowering else problem

    label = " ".join(
        filter(None, [purchase.name, str(purchase.points or ""), purchase.detail and f"({purchase.detail})"])
    )
    selected = held is not None and (held.points or 1) == (purchase.points or held.points or 1)
    value = (purchase.name, purchase.detail, purchase.points)
    return judge.offer("advantage", value, label, make, selected=selected, judged_by=obstacle)
