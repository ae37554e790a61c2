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
    names = {"skill": rules.skills.names, "attribute": ATTRIBUTE_NAMES, "subject": Index("subject", rule.subjects)}
    return purchase.replace(detail=names[rule.detail].find(purchase.detail) or purchase.detail)
