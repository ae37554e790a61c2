"""Reads a table of pilots as people save one: under a title, with their own words for the columns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from muster.character.engine.figures import FATAL_HITS
from muster.character.engine.set_figures import MOST_EDGE
from muster.character.model.build import External
from muster.character.model.character import Wounds
from muster.character.model.log import STATUSES
from muster.errors import InputError
from muster.exchange.pilot_lists.headings import Heading, columns_of, lacking
from muster.exchange.pilot_lists.lines import UNITS, Line, lines_under
from muster.exchange.pilot_lists.pilots import (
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
from muster.exchange.pilot_lists.rows import HEADER_WITHIN, Row, Table
from muster.rules.book import Rules
from muster.rules.machines.base import WORST_SKILL
from muster.rules.schema.base import LONGEST_NOTE
from muster.search import Index, mentions, squash, words
from muster.text import joined, listed

Cells = Mapping[Heading, str]

_STATUS_WORDS = {
    "killed": ["dead", "died", "KIA", "killed in action", "deceased", "died of wounds"],
    "captured": ["POW", "prisoner", "prisoner of war", "captive"],
    "active": ["alive", "OK", "active duty"],
}
_STATUSES = Index("status", {status: _STATUS_WORDS.get(status, []) for status in STATUSES})
_GENDERS = Index("gender", {"female": ["f", "woman"], "male": ["m", "man"]})
_YES = ("yes", "y", "true", "x", "1")
_NOTHING = ("", "none", "na", "null", "nan", "dispossessed")
_SUMMARIES = {"total", "totals", "subtotal", "average", "averages", "avg"}
_SUMMARIES_AND_NAMES = ("sum", "mean")
_MOST_COUNTED = 999
# "AS7-D", "Prime", or an OmniMech's letter.
_MODEL = r"\S*\d\S*|[A-Z]+-[A-Z]+|Prime|[A-H]"


def read_tables(tables: Sequence[Table], listing: PilotList, rules: Rules) -> None:
    """Add the pilots in a CSV file or a workbook to `listing`. A sheet with none is read no further than its top."""
    headers = [(table, _header_of(table.rows)) for table in tables]
    fewest = min((_lacks(header) for _, header in headers), key=len, default=lacking({}))
    if fewest:
        cause = f"{listing.origin} has no column for {listed(fewest)} in its first {HEADER_WITHIN} rows."
        raise InputError(cause, "A table of pilots has a row of headings such as Name, Gunnery, Piloting and 'Mech.")
    reader = _LineReader(listing, rules)
    for table, header in headers:
        if header is None:
            continue
        if missing := _lacks(header):
            listing.skip("", table.name, f"that sheet has no column for {listed(missing)}")
        elif table.is_hidden:
            listing.skip("", table.name, "that sheet is hidden")
        else:
            sheet = f"sheet {quoted(table.name)}, " if len(tables) > 1 else ""
            for line in lines_under(header, table.rows, listing, sheet):
                reader.read(f"{sheet}row {line.number}", line)


def _lacks(header: Row | None) -> list[str]:
    return lacking(columns_of(header.cells) if header else {})


def _header_of(rows: Iterator[Row]) -> Row | None:
    """Read up to the first row that has every heading needed. Failing that, returns the one that comes nearest."""
    passed = []
    for row in islice(rows, HEADER_WITHIN):
        if not _lacks(row):
            return row
        passed.append(row)
    return min(passed, key=lambda row: len(_lacks(row)), default=None)


class _LineReader:
    def __init__(self, listing: PilotList, rules: Rules) -> None:
        self.listing, self.rules = listing, rules
        self._first_spellings: dict[str, str] = {}

    def read(self, where: str, line: Line) -> None:
        try:
            if refusal := line.refusal or next(iter(line.flaws.values()), ""):
                raise Unreadable(refusal)
            design = joined(line.cells[Heading.MECH], line.cells[Heading.MODEL], by=" ")
            if _is_a_summary(_name(line.cells)) and not self.rules.machines.names.find(design):
                raise Unreadable("it sums up the others")
            self.listing.add(self._pilot(where, line.cells))
        except Unreadable as reason:
            self.listing.skip(where, _name(line.cells) or line.first_cell, reason)

    def _pilot(self, where: str, cells: Cells) -> ListedPilot:
        if len(cells[Heading.NOTES]) > LONGEST_NOTE:
            raise Unreadable(f"the notes are over the limit of {LONGEST_NOTE:,} letters")
        gunnery, piloting = _skills(cells)
        pilot = ListedPilot(
            where,
            name=short_text("name", _name(cells)),
            gunnery=whole_number("Gunnery", gunnery, WORST_SKILL),
            piloting=whole_number("Piloting", piloting, WORST_SKILL),
            callsign=short_text("callsign", _given(cells[Heading.CALLSIGN])),
            rank=short_text("rank", _given(cells[Heading.RANK])),
            gender=short_text("gender", _GENDERS.find_or_keep(_given(cells[Heading.GENDER]))),
            notes=cells[Heading.NOTES],
            commands=squash(cells[Heading.COMMANDER]) in _YES,
            unit=self._unit_of(cells),
            names_a_force=bool(_given(cells[Heading.FORCE])),
            external=External(id=short_text("id", _given(cells[Heading.ID]))),
        )
        pilot.design = self._design(where, cells[Heading.MECH], cells[Heading.MODEL])
        pilot.faction = self._choice(where, cells[Heading.FACTION], self.rules.factions.names) or ""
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
        names = (short_text(f"{key.name.lower()}'s name", _given(cells[key])) for key in UNITS)
        unit = UnitPath(*(self._first_spellings.setdefault(name.casefold(), name) for name in names))
        return unit._replace(force=unit.force or self.listing.title) if any(unit) else None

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
        found = index.find(text)
        if _given(text) and found is None:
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


def _given(text: str) -> str:
    """A dash, or MekHQ's "-/-", says that there is nothing."""
    return text if text.strip("-–—/") else ""


def _is_a_summary(name: str) -> bool:
    return squash(name) in _SUMMARIES_AND_NAMES or not _SUMMARIES.isdisjoint(words(name))


def _skills(cells: Cells) -> tuple[str, str]:
    """Read Gunnery and Piloting, from their own columns or from one for both."""
    both = cells[Heading.GUNNERY_FIRST] or cells[Heading.PILOTING_FIRST]
    if cells[Heading.GUNNERY] or not _given(both):
        return cells[Heading.GUNNERY], cells[Heading.PILOTING]
    found = re.fullmatch(r"\(?(\d\+?) ?[/–-] ?(\d\+?)\)?", both)
    if found is None:
        raise Unreadable(f"the skills should be like 4/5, not {quoted(both)}")
    return (found[1], found[2]) if cells[Heading.GUNNERY_FIRST] else (found[2], found[1])


def _chassis_and_model(text: str) -> tuple[str, str]:
    """Split a design's name into chassis and model, since MegaMek wants them apart."""
    if found := re.fullmatch(rf"(?P<chassis>.+) (?P<model>{_MODEL})", text):
        return found["chassis"], found["model"]
    if found := re.fullmatch(rf"(?P<model>{_MODEL}) (?P<chassis>.+)", text):
        return found["chassis"], found["model"]
    return text, ""
