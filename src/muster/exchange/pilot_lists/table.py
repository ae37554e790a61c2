"""Reads a table of pilots as people save one: under a title, with their own words for the columns."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice

from muster.character.engine.figures import FATAL_HITS
from muster.character.model.character import Wounds
from muster.character.model.log import STATUSES
from muster.errors import InputError
from muster.exchange.pilot_lists.pilots import (
    MOST_EDGE,
    Design,
    ListedPilot,
    PilotList,
    UnitPath,
    Unreadable,
    foreign_design,
    quoted,
    short_text,
    whole_number,
)
from muster.exchange.pilot_lists.rows import HEADER_WITHIN, Columns, Heading, Rows, columns_of, lacking
from muster.rules.book import Rules
from muster.rules.machines.model import WORST_SKILL
from muster.rules.schema.base import LONGEST_NOTE
from muster.search import Index, mentions, squash
from muster.text import first_few, listed

Cells = Mapping[Heading, str]

_STATUS_WORDS = {"killed": ["dead", "KIA", "deceased"], "captured": ["POW", "prisoner"], "active": ["alive", "OK"]}
_STATUSES = Index("status", {status: _STATUS_WORDS.get(status, []) for status in STATUSES})
_GENDERS = Index("gender", {"female": ["f", "woman"], "male": ["m", "man"]})
_YES = ("yes", "y", "true", "x", "1")
_NOTHING = ("", "none", "na", "null", "nan", "dispossessed")
_SUMMARIES = ("total", "totals", "subtotal", "sum", "average", "mean")
_UNITS = (Heading.FORCE, Heading.BATTALION, Heading.COMPANY, Heading.LANCE)
_MOST_COUNTED = 999
_MOST_NAMED = 12
# "AS7-D", "Prime", or an OmniMech's letter.
_MODEL = r"\S*\d\S*|[A-Z]+-[A-Z]+|Prime|[A-H]"


def read_tables(sheets: Mapping[str, Rows], origin: str, title: str, rules: Rules) -> PilotList:
    """Read the pilots in a CSV file or a workbook. `title` names the force of those who have a lance but no force."""
    listing = PilotList(origin)
    headers = {name: _header_of(rows) for name, rows in sheets.items()}
    if all(lacking(columns) for _, columns in headers.values()):
        missing = min((lacking(columns) for _, columns in headers.values()), key=len, default=lacking({}))
        cause = f"{origin} has no column for {listed(missing)} in its first {HEADER_WITHIN} rows."
        raise InputError(cause, "A table of pilots has a row of headings such as Name, Gunnery, Piloting and 'Mech.")
    for name, rows in sheets.items():
        number, columns = headers[name]
        if not lacking(columns):
            sheet = f"sheet {quoted(name)}, " if len(sheets) > 1 else ""
            _TableReader(listing, rules, title, sheet, columns).read(rows, number)
        elif rows:
            listing.skip("", name, f"that sheet has no column for {listed(lacking(columns))}")
    return listing


def _header_of(rows: Rows) -> tuple[int, Columns]:
    """The first row that has every heading needed, or else the one that comes nearest."""
    candidates = ((number, columns_of(cells)) for number, cells in islice(rows.items(), HEADER_WITHIN))
    return min(candidates, key=lambda candidate: len(lacking(candidate[1])), default=(0, {}))


class _TableReader:
    def __init__(self, listing: PilotList, rules: Rules, title: str, sheet: str, columns: Columns) -> None:
        self.listing, self.rules, self.title, self.sheet, self.columns = listing, rules, title, sheet, columns
        self._unit = UnitPath()

    def read(self, rows: Rows, header: int) -> None:
        self._name_unread_columns(rows, header)
        width = len(rows[header])
        for number, row in rows.items():
            if number <= header:
                continue
            if not lacking(columns := columns_of(row)):  # Each lance may have a header of its own.
                self.columns, width = columns, len(row)
                continue
            where = f"{self.sheet}row {number}"
            cells: Cells = defaultdict(str, {key: row[at] for key, at in self.columns.items() if at < len(row)})
            try:
                if any(row[width:]):
                    raise Unreadable("it has more cells than there are headings, so they may be out of place")
                if squash(_name(cells)) in _SUMMARIES:
                    raise Unreadable("it sums up the others")
                self.listing.add(self._pilot(where, cells))
            except Unreadable as reason:
                self.listing.skip(where, _name(cells) or next(filter(None, row)), reason)

    def _name_unread_columns(self, rows: Rows, header: int) -> None:
        used = {at for number, row in rows.items() if number >= header for at, text in enumerate(row) if text}
        unread = [
            quoted(text) if text else f"column {at + 1}"
            for at, text in enumerate(rows[header])
            if at in used and at not in self.columns.values()
        ]
        if unread := first_few(unread, _MOST_NAMED):
            self.listing.remark(f"{self.sheet}row {header}", f"Columns that are not read: {listed(unread, 'and')}.")

    def _pilot(self, where: str, cells: Cells) -> ListedPilot:
        unit = self._unit_of(cells)
        gunnery, piloting = _skills(cells)
        pilot = ListedPilot(
            where,
            name=short_text("name", _name(cells)),
            gunnery=whole_number("Gunnery", gunnery, WORST_SKILL),
            piloting=whole_number("Piloting", piloting, WORST_SKILL),
            callsign=short_text("callsign", cells[Heading.CALLSIGN]),
            rank=short_text("rank", cells[Heading.RANK]),
            gender=_GENDERS.find(cells[Heading.GENDER]) or "",
            notes=cells[Heading.NOTES][:LONGEST_NOTE],
            commands=squash(cells[Heading.COMMANDER]) in _YES,
            unit=unit,
        )
        pilot.design = self._design(where, cells[Heading.MECH], cells[Heading.MODEL])
        pilot.faction = self._choice(where, cells[Heading.FACTION], self.rules.factions.names) or pilot.faction
        pilot.edge = self._count(where, cells, Heading.EDGE, MOST_EDGE)
        pilot.kills = self._count(where, cells, Heading.KILLS, _MOST_COUNTED) or 0
        pilot.hits = self._count(where, cells, Heading.HITS, FATAL_HITS) or 0
        lethal, bruise = (self._count(where, cells, key, _MOST_COUNTED) for key in (Heading.LETHAL, Heading.BRUISE))
        pilot.wounds = Wounds(lethal or 0, bruise or 0)
        status = self._choice(where, cells[Heading.STATUS], _STATUSES)
        pilot.status = next((each for each in STATUSES if each == status), "active")
        if pilot.hits == FATAL_HITS:
            pilot.status, pilot.hits = "killed", 0
        return pilot

    def _unit_of(self, cells: Cells) -> UnitPath | None:
        """Read a row's force and lance.

        A unit's name is often written once, or in a merged cell, and holds for the rows below.
        """
        given = [short_text(f"{key.name.lower()}'s name", cells[key]) for key in _UNITS]
        if any(given):
            first = next(index for index, name in enumerate(given) if name)
            self._unit = UnitPath(*self._unit[:first], *given[first:])
        elif Heading.LETHAL in self.columns:  # Muster's own table fills every cell of those who are in a force.
            return None
        return self._unit._replace(force=self._unit.force or self.title) if any(self._unit) else None

    def _count(self, where: str, cells: Cells, heading: Heading, most: int) -> int | None:
        """A figure that the pilot can do without."""
        if squash(cells[heading]) in _NOTHING:
            return None
        try:
            return whole_number(heading.name.title(), cells[heading], most)
        except Unreadable as reason:
            self.listing.remark(where, f"{reason}, so it is not read.")
            return None

    def _choice(self, where: str, text: str, index: Index) -> str | None:
        found = index.find(text) if text else None
        if text and found is None:
            self.listing.remark(where, f"{index.miss(text)} It is not read.")
        return found

    def _design(self, where: str, chassis: str, model: str) -> Design | None:
        if squash(model) in _NOTHING or mentions(chassis, model):
            model = ""
        text = f"{chassis} {model}".strip()
        if squash(text) in _NOTHING:
            return None
        names = self.rules.machines.names
        if known := names.find(text):
            if not names.exact(text):
                self.listing.remark(where, f"{quoted(text)} is read as the {known}.")
            return Design(known)
        if chassis and model:
            return foreign_design(chassis, model)
        return foreign_design(*_chassis_and_model(text))._replace(name=text)


def _name(cells: Cells) -> str:
    return cells[Heading.NAME] or f"{cells[Heading.GIVEN_NAME]} {cells[Heading.FAMILY_NAME]}".strip()


def _skills(cells: Cells) -> tuple[str, str]:
    """Read Gunnery and Piloting, from their own columns or from one for both."""
    both = cells[Heading.GUNNERY_FIRST] or cells[Heading.PILOTING_FIRST]
    if cells[Heading.GUNNERY] or not both:
        return cells[Heading.GUNNERY], cells[Heading.PILOTING]
    found = re.fullmatch(r"\(?(\d\+?) ?[/–-] ?(\d\+?)\)?", both)
    if found is None:
        raise Unreadable(f"the skills should be like 4/5, not {quoted(both)} (if that became a date, make it text)")
    return (found[1], found[2]) if cells[Heading.GUNNERY_FIRST] else (found[2], found[1])


def _chassis_and_model(text: str) -> tuple[str, str]:
    """Split a design's name into chassis and model, since MegaMek wants them apart."""
    if found := re.fullmatch(rf"(?P<chassis>.+) (?P<model>{_MODEL})", text):
        return found["chassis"], found["model"]
    if found := re.fullmatch(rf"(?P<model>{_MODEL}) (?P<chassis>.+)", text):
        return found["chassis"], found["model"]
    return text, ""
