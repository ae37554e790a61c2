"""A build from a character file's tables, however they were typed."""

from collections.abc import Mapping
from typing import Any

from muster.character.model.build import FORMAT, Build, Purchase
from muster.character.model.log import Promote
from muster.errors import FieldError
from muster.rules.book import Rules, built_in_rules
from muster.rules.house import refuse_newer, rules_with
from muster.rules.normalize import ALIASES, normalize, validate
from muster.rules.schema.base import ATTRIBUTES, DEFAULT_FACTION
from muster.rules.schema.creation import Advantage
from muster.search import Index

ATTRIBUTE_NAMES = Index("attribute", {name.upper(): ALIASES[name] for name in ATTRIBUTES})


def read_build(tables: Mapping[str, Any], rules: Rules | None = None, origin: str = "The character") -> Build:
    """Read a build from a character file's tables.

    Names are spelt as `rules` has them (by default, the rules that the tables carry).

    A name that the rules lack is kept as typed, for `evaluate` to report. A wrong key or value raises `InputError`.
    """
    try:
        refuse_newer(tables, FORMAT)
        normalized = normalize(Build, dict(tables))
        if rules is None:
            rules = carried_rules(validate(Build, normalized))
        build = validate(Build, normalize(Build, normalized, rules.source.canonical_or_typed))
    except FieldError as error:
        raise error.within(origin) from None
    advantages = tuple(with_canonical_detail(purchase, rules) for purchase in build.advantages)
    return _with_canonical_ranks(build.replace(advantages=advantages), rules)


def _with_canonical_ranks(build: Build, rules: Rules) -> Build:
    """Which ranks there are depends on the faction. The Combine's are known too, for `evaluate` to report."""

    def canonical(rank: str) -> str:
        found = (rules.rank_names(faction, build.role).find(rank) for faction in (build.faction, DEFAULT_FACTION))
        return next(filter(None, found), rank)

    log = tuple(each.replace(rank=canonical(each.rank)) if isinstance(each, Promote) else each for each in build.log)
    return build.replace(rank=build.rank and canonical(build.rank), log=log)


def carried_rules(build: Build) -> Rules:
    if build.house_rules is None:
        return built_in_rules()
    try:
        return rules_with(build.house_rules)
    except FieldError as error:
        raise error.under("house_rules", "rules").within(build.name or "The character") from None


def with_canonical_detail(purchase: Purchase, rules: Rules) -> Purchase:
    rule = rules.advantages.get(purchase.name)
    if rule is None or rule.detail is None:
        return purchase
    return purchase.replace(detail=detail_names(rule, rules).find_or_keep(purchase.detail))


def detail_names(advantage: Advantage, rules: Rules) -> Index:
    """The skills, attributes or usual subjects that an advantage can be for."""
    if advantage.detail == "skill":
        return rules.skills.names
    return ATTRIBUTE_NAMES if advantage.detail == "attribute" else Index("subject", advantage.subjects)
