"""A build from a character file's tables, however they were typed."""

from collections.abc import Mapping
from typing import Any

from muster.character.model.build import FORMAT, Build, Purchase
from muster.character.model.log import Promote
from muster.rules.book import Rules
from muster.rules.house import refuse_newer, rules_with
from muster.rules.loading import built_in_rules
from muster.rules.lookup import Index
from muster.rules.schema import ATTRIBUTES
from muster.rules.tidy import ALIASES, Mistake, tidy, validate

ATTRIBUTE_NAMES = Index("attribute", {name.upper(): ALIASES[name] for name in ATTRIBUTES})


def read_build(tables: Mapping[str, Any], rules: Rules | None = None, origin: str = "The character") -> Build:
    """Names are spelt as `rules` has them (by default, the rules that the tables carry).

    A name that the rules lack is kept as typed, for `evaluate` to report. A wrong key or value raises `InputError`.
    """
    try:
        refuse_newer(tables, FORMAT)
        tidied = tidy(Build, tables)
        if rules is None:
            rules = carried_rules(validate(Build, tidied))
        build = validate(Build, tidy(Build, tidied, rules.source.respell_known))
    except Mistake as mistake:
        raise mistake.within(origin) from None
    advantages = tuple(respell_detail(purchase, rules) for purchase in build.advantages)
    return _respell_ranks(build.but(advantages=advantages), rules)


def _respell_ranks(build: Build, rules: Rules) -> Build:
    """Which ranks there are depends on the faction."""
    ranks = rules.faction(build.faction).rank_names
    log = tuple(
        entry.but(rank=ranks.find(entry.rank) or entry.rank) if isinstance(entry, Promote) else entry
        for entry in build.log
    )
    return build.but(rank=ranks.find(build.rank) or build.rank, log=log)


def carried_rules(build: Build) -> Rules:
    if build.house_rules is None:
        return built_in_rules()
    try:
        return rules_with(build.house_rules)
    except Mistake as mistake:
        place = ("house_rules", "rules", *mistake.place)
        raise Mistake(place, mistake.cause, mistake.mend).within(build.name or "The character") from None


def respell_detail(purchase: Purchase, rules: Rules) -> Purchase:
    rule = rules.advantages.get(purchase.name)
    if rule is None or rule.detail is None:
        return purchase
    names = {"skill": rules.index("skill"), "attribute": ATTRIBUTE_NAMES, "subject": Index("subject", rule.subjects)}
    return purchase.but(detail=names[rule.detail].find(purchase.detail) or purchase.detail)
