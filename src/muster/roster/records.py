"""Characters, forces and scenarios as the roster's records, and back. What could not be read back is never made."""

import zlib
from typing import TypeVar

from muster.character.figures import battle_value, pilot_skills, short_marks
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.errors import InputError
from muster.forces.force import Force
from muster.forces.scenario import StoredScenario
from muster.roster.store import BODY, Contents, Stored, Table
from muster.rules.book import HouseRules
from muster.rules.factions import Faction
from muster.rules.tidy import Mistake, validate

Body = TypeVar("Body", Build, Force, StoredScenario)


class BadRecord(InputError):
    pass


def summary_of(character: Character) -> Stored:
    """For listing quickly. Never printed on a sheet."""
    return {
        "rank": character.rank,
        "rank_order": rank_order(character.rank, character.faction),
        "regiment": character.posting.regiment or "",
        "school": character.course.school.label if character.course else "",
        "mech": character.mech or "",
        "skills": str(pilot_skills(character)),
        "battle_value": battle_value(character),
        "status": character.status,
        "marks": ", ".join(short_marks(character)),
        "figures": checksum_of(character),
    }


def rank_order(rank: str, faction: Faction) -> int:
    """From 1 for the lowest. 0 for none, or for one that the faction lacks."""
    ranks = [*faction.ranks.enlisted, *faction.ranks.officers]
    return ranks.index(rank) + 1 if rank in ranks else 0


def checksum_of(character: Character) -> str:
    """To notice when corrected rules change the figures. Rosters of every format hold it, so it must never change."""
    targets = {skill: character.target(skill) for skill in sorted(character.levels)}
    figures = [character.attributes, character.saves, targets, character.edge, character.cbills, character.mech]
    return f"{zlib.crc32(repr(figures).encode()):08x}"


def character_record(character: Character) -> Stored:
    """`keep_house_rules` must go with it, as with the other records."""
    return _record("characters", character.build, character.rules.house) | {"summary": summary_of(character)}


def force_record(force: Force) -> Stored:
    return _record("forces", force, force.house_rules)


def scenario_record(scenario: StoredScenario) -> Stored:
    return _record("scenarios", scenario, scenario.house_rules)


def _record(table: Table, body: Body, house: HouseRules | None) -> Stored:
    tables = body.but(house_rules=None).tables()
    if house:
        tables["house_rules"] = {"name": house.name, "hash": house.hash}
    try:
        validate(type(body), tables)
    except Mistake as mistake:
        raise mistake.within(body.name[:80]) from None
    return {"id": body.id, "binned": False, BODY[table]: tables}


def with_id(table: Table, record: Stored, key: str) -> Stored:
    return {**record, "id": key, BODY[table]: record[BODY[table]] | {"id": key}}


def keep_house_rules(contents: Contents, house: HouseRules | None) -> None:
    """Stored once, however many characters carry them."""
    if house and house.hash not in contents.records("house_rules"):
        contents.put("house_rules", [{"id": house.hash, "rules": house.rules}])


def build_from(record: Stored, contents: Contents) -> Build:
    return _read(Build, record["build"], record["id"], contents)


def force_from(record: Stored, contents: Contents) -> Force:
    return _read(Force, record["force"], record["id"], contents)


def scenario_from(record: Stored, contents: Contents) -> StoredScenario:
    return _read(StoredScenario, record["scenario"], record["id"], contents)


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
