"""Characters and forces as the roster's records, and back."""

import zlib
from typing import TypeVar

from muster.character.figures import pilot_skills, short_marks
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.errors import InputError
from muster.forces.force import Force
from muster.roster.store import Contents, Stored
from muster.rules.book import HouseRules
from muster.rules.tidy import Mistake, validate

Body = TypeVar("Body", Build, Force)


class BadRecord(InputError):
    pass


def summary_of(character: Character) -> dict[str, str]:
    """For listing quickly, and for noticing when corrected rules change the figures. Never printed on a sheet."""
    targets = {skill: character.target(skill) for skill in sorted(character.levels)}
    figures = [character.attributes, character.saves, targets, character.edge, character.cbills, character.mech]
    return {
        "rank": character.rank,
        "regiment": character.posting.regiment or "",
        "school": character.course.school.label if character.course else "",
        "mech": character.mech or "",
        "skills": str(pilot_skills(character)),
        "marks": ", ".join(short_marks(character)),
        "figures": f"{zlib.crc32(repr(figures).encode()):08x}",
    }


def character_record(character: Character) -> Stored:
    """`keep_house_rules` must go with it."""
    tables = character.build.but(house_rules=None).tables() | _reference(character.rules.house)
    return {"id": character.build.id, "binned": False, "summary": summary_of(character), "build": tables}


def force_record(force: Force) -> Stored:
    return {"id": force.id, "force": force.but(house_rules=None).tables() | _reference(force.house_rules)}


def _reference(house: HouseRules | None) -> Stored:
    return {"house_rules": {"name": house.name, "hash": house.hash}} if house else {}


def keep_house_rules(contents: Contents, house: HouseRules | None) -> None:
    """Stored once, however many characters carry them."""
    if house and house.hash not in contents.records("house_rules"):
        contents.put("house_rules", [{"id": house.hash, "rules": house.rules}])


def build_from(record: Stored, contents: Contents) -> Build:
    return _read(Build, record["build"], record["id"], contents)


def force_from(record: Stored, contents: Contents) -> Force:
    return _read(Force, record["force"], record["id"], contents)


def _read(model: type[Body], tables: Stored, key: str, contents: Contents) -> Body:
    try:
        body = validate(model, tables | {"id": key})
        if body.house_rules is None:
            return body
        kept = contents.records("house_rules").get(body.house_rules.hash)
        if kept is None:
            raise Mistake(("house_rules",), "Its house rules are missing from the roster.")
        return body.but(house_rules=body.house_rules.model_copy(update={"rules": kept["rules"]}))
    except Mistake as mistake:
        cause = mistake.within(f"The record {key!r} ({str(tables.get('name'))[:80]!r}) cannot be read").cause
        raise BadRecord(cause, "It is kept as it is in roster.json; mend it there, or import it again.") from None
