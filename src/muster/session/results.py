"""What came of a battle, or of an evening, for each who took part."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from muster.character.model import log
from muster.character.model.character import Character
from muster.errors import MusterError
from muster.exchange.hits import hits_of, wounds_for
from muster.rules.lookup import listed
from muster.rules.tidy import Mistake, validate
from muster.session.careers import record_each
from muster.session.session import Session


@dataclass(frozen=True)
class PilotResult:
    """Names may be spelt as the user typed them."""

    adventure_points: int = 0
    skill_points: Mapping[str, int] = field(default_factory=dict)
    kills: int | None = None
    """Any number, 0 too, records a scenario fought."""
    lethal: int = 0
    bruise: int = 0
    lost_mech: bool = False
    mech: str = ""
    rank: str = ""
    status: log.Status | None = None


def those_concerned(session: Session, group: Sequence[Character], result: PilotResult) -> list[Character]:
    """What is given to a whole group passes over those who were not there. A change of status, only over the dead."""
    passed_over = ("killed",) if result.status else ("killed", "captured", "retired")
    if absent := [f"{each.build.name} ({each.status})" for each in group if each.status in passed_over]:
        session.warn(f"Passed over, unless named: {listed(absent, 'and')}.")
    concerned = [each for each in group if each.status not in passed_over]
    if not concerned:
        raise MusterError("None of them is active.", "Name whoever is meant.")
    return concerned


def record_results(
    session: Session,
    results: Sequence[tuple[Character, PilotResult]],
    note: str = "",
    date: datetime.date | None = None,
    *,
    backdate: bool = False,
) -> list[Character]:
    """For each character as the user saw it: all of them, or none."""
    try:
        additions = [(seen, _entries(seen, result, note, date)) for seen, result in results]
    except Mistake as mistake:
        raise mistake.within("The result") from None
    return record_each(session, additions, backdate=backdate)


def _entries(character: Character, result: PilotResult, note: str, date: datetime.date | None) -> list[log.LogEntry]:
    entries: list[log.LogEntry] = []

    def add(model: type[log.LogEntry], kind: str, **values: object) -> None:
        entries.append(validate(model, {"kind": kind, "note": note, "date": date, **values}))

    new_status = None if result.status == character.status else result.status
    if new_status == "active":  # A return comes before the rest, and a death after.
        add(log.ChangeStatus, "status", status=new_status)
    if result.kills is not None:
        add(log.ScenarioPlayed, "scenario", kills=result.kills)
    adventure_points = result.adventure_points
    for skill, points in _by_skill(character, result.skill_points).items():
        add(log.Award, "award", skill=skill, skill_points=points, adventure_points=adventure_points)
        adventure_points = 0
    if adventure_points:
        add(log.Award, "award", adventure_points=adventure_points)
    if result.lethal or result.bruise:
        add(log.Wounded, "wounds", lethal=result.lethal, bruise=result.bruise)
    if result.lost_mech:
        add(log.LoseMech, "mech-lost")
    if result.mech:
        add(log.ChangeMech, "mech", design=_machine(character, result.mech))
    rank = character.faction.rank_names.require(result.rank) if result.rank else character.rank
    if rank != character.rank:
        add(log.Promote, "promote", rank=rank)
    if new_status not in (None, "active"):
        add(log.ChangeStatus, "status", status=new_status)
    return entries


def casualties(stored: Character, listed_pilot: Character) -> list[log.LogEntry]:
    """What a unit list or a table tells that the log does not. It never heals or revives, so it can be repeated."""
    entries: list[log.LogEntry] = []
    wounds, hits = listed_pilot.wounds, hits_of(listed_pilot)
    if wounds == wounds_for(hits, listed_pilot):  # It gave hits, and the boxes to a hit depend on Build.
        lethal = bruise = 0
        if wounds != stored.wounds and hits > hits_of(stored):
            lethal = wounds_for(hits, stored).boxes - stored.wounds.boxes
    else:
        lethal, bruise = max(0, wounds.lethal - stored.wounds.lethal), max(0, wounds.bruise - stored.wounds.bruise)
    if lethal or bruise:
        entries.append(log.Wounded(kind="wounds", lethal=lethal, bruise=bruise))
    if stored.status == "active" and listed_pilot.status != "active":
        entries.append(log.ChangeStatus(kind="status", status=listed_pilot.status))
    return entries


def _by_skill(character: Character, typed: Mapping[str, int]) -> dict[str, int]:
    """Two spellings of one skill are one award."""
    skills = character.rules.index("skill")
    return {skills.require(name): points for name, points in typed.items() if points}


def _machine(character: Character, typed: str) -> str:
    rules = character.rules
    found = rules.index("machine").exact(typed)
    return found or rules.mechs.named(typed)
