"""House rules may put any term anywhere. This moves each to where it works, and warns of what does nothing."""

from copy import deepcopy
from typing import Any, get_args

from muster.errors import KeyPath, describe_place
from muster.rules.normalize import kind_of
from muster.rules.schema.terms import (
    AdvantageTerm,
    AssignmentTerm,
    AttributeChange,
    RegimentTerm,
    SchoolTerm,
    Scoped,
    SkillTerm,
    WaiveEntrance,
)
from muster.rules.source import RuleSource

Written = dict[str, Any]
_LIMITS = tuple(Scoped.model_fields)


def _kinds(union: Any) -> set[str]:
    return set(map(kind_of, get_args(union)))


_OF_SCHOOLS, _OF_REGIMENTS = _kinds(SchoolTerm), _kinds(RegimentTerm)
_AT_CREATION = _kinds(SkillTerm | AdvantageTerm | AssignmentTerm | AttributeChange | WaiveEntrance)
# A school's terms begin once its entrance roll is made.
_ENTRANCE = {"waive-entrance"}
# The Kensai Kami comes after a character's attributes and skills are settled.
_BEFORE_KENSAI_KAMI = _kinds(SkillTerm | AttributeChange | WaiveEntrance) - {"increment", "elective-cap"}


class TermPlacer:
    def __init__(self) -> None:
        self.warnings: list[str] = []

    def place(self, changes: Written, source: RuleSource) -> Written:
        """Return the changes with every term where it works. `source` is the rules with those changes."""
        tables = deepcopy(changes)
        for key, race in tables.get("races", {}).items():
            self._keep_personal(race, "terms", ("races", key))
        for key, school in tables.get("schools", {}).items():
            self._keep_personal(school, "terms", ("schools", key), _ENTRANCE)
            for mos, programme in school.get("mos", {}).items():
                self._keep_personal(programme, "terms", ("schools", key, "mos", mos), _ENTRANCE)
        self._keep_personal(tables.get("kensai_kami", {}), "terms", ("kensai_kami",), _BEFORE_KENSAI_KAMI)
        for key, regiment in tables.get("regiments", {}).items():
            self._keep_personal(regiment, "pledge", ("regiments", key))
            if "terms" in regiment:
                regiment.setdefault("starting", source.written("regiments")[key].get("starting", []))
                self._sort_regiment(regiment, ("regiments", key))
        return tables

    def _warn(self, place: KeyPath, text: str) -> None:
        self.warnings.append(f"{describe_place(place)}: {text}")

    def _keep_personal(self, entry: Written, key: str, place: KeyPath, idle: set[str] | None = None) -> None:
        """For terms that go with the character, wherever they serve."""
        kept = []
        for index, term in enumerate(entry.get(key, ())):
            if term["kind"] in _OF_SCHOOLS - (idle or set()):
                kept.append(self._unlimited(term, (*place, key, index)))
            else:
                self._warn((*place, key, index), f"{term['kind']} does nothing here, and is left out.")
        if key in entry:
            entry[key] = kept

    def _unlimited(self, term: Written, place: KeyPath) -> Written:
        for limit in _LIMITS:
            if term.get(limit):
                self._warn(place, f"{limit} does nothing here: the term holds for everyone, from the start.")
        return {key: value for key, value in term.items() if key not in _LIMITS}

    def _sort_regiment(self, regiment: Written, place: KeyPath) -> None:
        standing, starting = [], list(regiment.get("starting", ()))
        for index, term in enumerate(regiment.get("terms", ())):
            kind, at = term["kind"], (*place, "terms", index)
            if kind == "needs-school":
                standing.append(self._unlimited(term, at))
            elif kind in _AT_CREATION and term.get("after_months"):
                self._warn(at, f"{kind} acts only at creation, so with after_months it does nothing, and is left out.")
            elif kind in _OF_REGIMENTS:
                standing.append(term)
            else:
                self._warn(at, f"{kind} holds for a character made in this regiment, but does nothing on a transfer.")
                starting.append(term)
        regiment |= {"terms": standing, "starting": starting}
