"""Weapons, armour and gear under one set of names."""

from functools import cache, lru_cache

from muster.rules.book import Rules
from muster.rules.equipment import Goods
from muster.rules.lookup import Index

_KINDS = ("weapon", "armour", "gear")


class Catalogue:
    def __init__(self, rules: Rules) -> None:
        self._tables = (rules.weapons, rules.armour, rules.gear)
        names = {name: aliases for kind in _KINDS for name, aliases in rules.index(kind).names.items()}
        self.index = Index("piece of equipment", names)

    def get(self, name: str) -> Goods | None:
        return next((table[name] for table in self._tables if name in table), None)

    def offered(self) -> dict[str, Goods]:
        return {name: goods for name in self.index.names if (goods := self.get(name)) and not goods.disabled}

    def spelt(self, text: str) -> str:
        """As the catalogue spells it, if it has it."""
        return self.index.find(text) or text

    @cache  # noqa: B019  A process has only a few catalogues.
    def allowed(self, texts: tuple[str, ...]) -> tuple[str, ...]:
        """Whatever is not banned: a kit may hold things that have no figures."""
        return tuple(name for name in map(self.spelt, texts) if not self._is_banned(name))

    def _is_banned(self, name: str) -> bool:
        goods = self.get(name)
        return goods is not None and goods.disabled


@lru_cache(maxsize=16)
def catalogue(rules: Rules) -> Catalogue:
    return Catalogue(rules)
