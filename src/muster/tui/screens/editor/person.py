"""The editor's form for who someone is: name, rank, unit and the like, as they are now."""

from collections.abc import Iterator
from typing import Any

from muster.character.model import log
from muster.character.model.build import Service
from muster.character.model.character import Character
from muster.character.model.record import Posting
from muster.character.tuning import Tuning
from muster.errors import FieldError
from muster.rules.schema.base import DEFAULT_RACE
from muster.sheet.character import DETAILS
from muster.tui.kit import fields
from muster.tui.kit.fields import Field, Values
from muster.tui.kit.form import Form
from muster.tui.kit.text import Act

_OWN_KEYS = ("name", "callsign", "kind", *(detail.key for detail in DETAILS if detail.key != "age"))


def person_form(tuning: Tuning, changed: Act, *, is_paper: bool, is_new: bool) -> Form:
    """On paper it all goes into the character's file. Otherwise a new rank or regiment is an entry in the log."""
    now = tuning.after

    def submit(values: Values) -> Act:
        entries: list[log.LogEntry] = [*_purse_entries(values)] if is_new else []
        changes = {key: values[key] for key in _OWN_KEYS} | {"age": _starting_age(now, values["age"])}
        if is_paper:
            changes |= _on_paper(now, values)
        else:
            entries += _service_entries(tuning, values)
        tuning.change(*entries, edit=lambda build: build.replace(**changes))
        return changed

    about = "Only the name is needed. Enter goes on to the figures." if is_new else ""
    form = [*_service_fields(now, is_paper), *(_purse_fields(now) if is_new else ()), *_detail_fields(now)]
    return Form("Who they are", form, submit, "Apply", about)


def _service_fields(now: Character, is_paper: bool) -> Iterator[Field]:
    build, rules, ranks = now.build, now.rules, now.rank_names
    yield fields.line("name", "Name", build.name, required=True)
    yield fields.line("callsign", "Callsign", build.callsign)
    yield fields.named("rank", "Rank", ranks, now.rank, unset="none", resolve=ranks.find_or_keep)
    yield fields.named("regiment", "Regiment", rules.regiments.names, now.posting.regiment or "", unset="none")
    if is_paper:
        about = "It is printed, with its standing modifiers, and changes no figure."
        schools = {"None": None} | {rules.schools[key].name: key for key in rules.schools.offered}
        yield fields.choice("school", "School", schools, now.school_id, about)
        factions = {rules.factions[key].name: key for key in rules.factions.offered}
        yield fields.choice("faction", "Faction", factions, build.faction)
        yield fields.one_of("race", "Race", rules.races.offered or [DEFAULT_RACE], value=build.race)


def _purse_fields(now: Character) -> Iterator[Field]:
    yield fields.number("adventure_points", "Adventure Points", now.adventure_points or None)
    yield fields.number("cbills", "C-bills", now.cbills or None, 0, 10**12)


def _detail_fields(now: Character) -> Iterator[Field]:
    for detail in DETAILS:
        if detail.key == "age":
            yield fields.number("age", "Age", now.age, 0, 999, unset="not given")
        else:
            yield fields.line(detail.key, detail.label, getattr(now.build, detail.key))
    yield fields.choice("kind", "Played by", {"A player": "pc", "The gamemaster": "npc"}, now.build.kind)


def _starting_age(now: Character, age: int | None) -> int | None:
    """The age that is stored is the one at which the career began."""
    if age is None:
        return None
    years = now.years_since_start
    if age < years:
        raise FieldError(("age",), f"The career alone has lasted {years} years.", "Give that or more.")
    return age - years


def _on_paper(now: Character, values: Values) -> dict[str, Any]:
    build = now.build
    service = build.service
    if values["regiment"] != service.regiment:
        service = Service(regiment=values["regiment"], rating=service.rating)
    return {
        "rank": now.rules.rank_names(values["faction"], build.role).find_or_keep(values["rank"] or ""),
        "faction": values["faction"],
        "race": values["race"],
        "service": service,
        "as_written": build.as_written and build.as_written.replace(school=values["school"]),
    }


def _service_entries(tuning: Tuning, values: Values) -> Iterator[log.LogEntry]:
    now, old = tuning.after, tuning.before.posting
    if (values["rank"] or "") != now.rank:
        yield log.Promote(kind="promote", rank=values["rank"] or "")
    if values["regiment"] != now.posting.regiment:
        # Back in the old regiment they have their old battalion, so that it is no transfer at all.
        posting = old.changes_from(Posting()) if values["regiment"] == old.regiment else {}
        yield log.Transfer(kind="transfer", **posting | {"regiment": values["regiment"]})


def _purse_entries(values: Values) -> Iterator[log.LogEntry]:
    yield log.Award(kind="award", adventure_points=values["adventure_points"], note="as written")
    yield log.Cbills(kind="cbills", amount=values["cbills"], note="as written")
