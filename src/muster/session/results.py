"""What came of a battle, or of an evening, for each who took part."""

import datetime
from collections.abc import Mapping, Sequence

from muster.character.engine.figures import pilot_skills
from muster.character.model import log
from muster.character.model.character import Character
from muster.character.model.record import Request
from muster.character.new_machine import piloting_mos, roll_machine
from muster.dice import Dice
from muster.errors import InputError, MusterError
from muster.roster.listing import has_players
from muster.rules.normalize import validate
from muster.rules.schema.base import Count, Line, Name
from muster.search import Index
from muster.session.careers import Recorded, pass_time, record_each, record_in
from muster.session.session import Session
from muster.text import listed

OWN_SKILLS = Index("skill", ("Gunnery", "Piloting"))
"""The bare names, which mean each character's own: those of their machine, or else of their specialty."""


class DatedRequest(Request):
    note: Line = ""
    date: datetime.date | None = None
    yes: bool = False
    """The user has agreed to whatever is queried."""


class PilotResult(DatedRequest):
    """What happened to one pilot.

    Names are as the user typed them, since each character has rules of their own to spell them by.
    """

    adventure_points: Count = 0
    skill_points: dict[Name, Count] = {}
    kills: Count | None = None
    """Any number, 0 too, records a scenario fought."""
    assists: Count | None = None
    victory_points: Count | None = None
    lethal: log.Boxes = 0
    bruise: log.Boxes = 0
    lost_mech: bool = False
    mech: Line = ""
    roll_mech: bool = False
    rank: Line = ""
    status: log.Status | None = None
    months: log.Months | None = None

    @property
    def is_empty(self) -> bool:
        return not self.model_dump(exclude_defaults=True, exclude=set(DatedRequest.model_fields))


class AwardRequest(DatedRequest):
    skills: tuple[Name, ...] = ()
    skill_points: Count = 0
    """For each skill, before any regiment's multiplier."""
    adventure_points: Count = 0


def award(session: Session, group: Sequence[Character], request: AwardRequest, *, by_name: bool) -> list[Recorded]:
    if bool(request.skills) != bool(request.skill_points) or not (request.skill_points or request.adventure_points):
        raise InputError("The award is not complete.", "Give a skill with Skill Points, or Adventure Points, or both.")
    result = PilotResult(
        **{key: getattr(request, key) for key in DatedRequest.model_fields},
        adventure_points=request.adventure_points,
        skill_points=dict.fromkeys(request.skills, request.skill_points),
    )
    return record_for_all(session, group, result, by_name=by_name)


def record_for_all(
    session: Session, group: Sequence[Character], result: PilotResult, *, by_name: bool, dice: Dice | None = None
) -> list[Recorded]:
    """Record one result for each. Months that pass for a party pass for the table too."""
    if result.is_empty:
        raise InputError("There is nothing to record.", "Say what happened.")
    results = [each for each in results_for_all(session, group, result, by_name=by_name) if not each[1].is_empty]
    additions = [(seen, result_entries(seen, each, dice=dice)) for seen, each in results]
    with session.transaction() as contents:
        start = result.date or contents.date
        recorded = record_in(session, contents, additions, yes=result.yes)
        is_a_party = any(each.build.kind == "pc" for each in group) or not has_players(contents)
        if result.months and start and is_a_party and (len(group) > 1 or not by_name):
            pass_time(contents, start, result.months, yes=result.yes)
    return recorded


def results_for_all(
    session: Session, group: Sequence[Character], result: PilotResult, *, by_name: bool
) -> list[tuple[Character, PilotResult]]:
    """Give each the same result. Unless they were chosen `by_name`, it passes over those whom it cannot concern."""
    if result.mech and (result.lost_mech or result.roll_mech):
        other = "lost" if result.lost_mech else "rolled"
        raise InputError(f"A machine cannot be both given and {other}.", "Give one or the other.")
    if by_name:
        return [(character, result) for character in group]
    rolling = {each.build.id for each in group if result.roll_mech and (result.lost_mech or is_dispossessed(each))}
    if result.roll_mech and not rolling:
        session.warn("None of them is a pilot without a machine, so nobody rolls for one.")
    characters = eligible_characters(session, group, result)
    return [(each, result.replace(roll_mech=each.build.id in rolling)) for each in characters]


def is_dispossessed(character: Character) -> bool:
    return character.status == "active" and character.machine is None and piloting_mos(character) is not None


def eligible_characters(session: Session, group: Sequence[Character], result: PilotResult) -> list[Character]:
    """What is given to a whole group passes over those who were not there. A change of status, only over the dead."""
    passed_over = ("killed",) if result.status else ("killed", "captured", "retired")
    if absent := [f"{each.build.name} ({each.status})" for each in group if each.status in passed_over]:
        session.warn(f"Passed over, unless named: {listed(absent, 'and')}.")
    concerned = [each for each in group if each.status not in passed_over]
    if not concerned:
        raise MusterError("None of them is active.", "Name whoever is meant.")
    return concerned


def record_results(session: Session, results: Sequence[tuple[Character, PilotResult]]) -> list[Recorded]:
    """Record each result for the character as the user saw them: all of the results, or none."""
    additions = [(seen, result_entries(seen, result)) for seen, result in results]
    return record_each(session, additions, yes=all(result.yes for _, result in results))


def record_fate(session: Session, wounded: Recorded, status: log.Status) -> Recorded:
    """Record what became of someone whose condition monitor is full, on the day of the wounds."""
    day = next(event.entry.date for event in wounded.events if isinstance(event.entry, log.Wounded))
    return record_results(session, [(wounded.character, PilotResult(status=status, date=day, yes=True))])[0]


def result_entries(
    character: Character, result: PilotResult, *, battle: log.ScenarioPlayed | None = None, dice: Dice | None = None
) -> list[log.LogEntry]:
    """A result as log entries. `battle` names the scenario that it came of."""
    entries: list[log.LogEntry] = []

    def add(model: type[log.LogEntry], kind: str, **values: object) -> None:
        entries.append(validate(model, {"kind": kind, "note": result.note, "date": result.date, **values}))

    if result.status == "active":  # A return comes before the rest, and a death after.
        add(log.ChangeStatus, "status", status=result.status)
    if battle or result.kills is not None:
        named = battle.model_dump(include={"scenario", "title", "on_foot"}) if battle else {}
        tallies = result.model_dump(include={"kills", "assists", "victory_points"}, exclude_none=True)
        add(log.ScenarioPlayed, "scenario", **named, **tallies)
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
        add(log.ChangeMech, "mech", design=character.rules.machines.require(result.mech).name)
    if result.roll_mech:
        entries.append(roll_machine(character, dice or Dice()).replace(note=result.note, date=result.date))
    if result.rank:
        add(log.Promote, "promote", rank=character.rank_names.require(result.rank))
    if result.status not in (None, "active"):
        add(log.ChangeStatus, "status", status=result.status)
    if result.months:
        add(log.MonthsPass, "months", months=result.months)
    return entries


def _by_skill(character: Character, typed: Mapping[str, int]) -> dict[str, int]:
    """Key Skill Points by the skill's own name, so that two spellings are one award."""
    return {skill_meant(character, name): points for name, points in typed.items() if points}


def skill_meant(character: Character, typed: str) -> str:
    pilot = pilot_skills(character)
    match OWN_SKILLS.exact(typed):
        case "Gunnery":
            return pilot.gunnery_skill
        case "Piloting":
            return pilot.piloting_skill
    return character.rules.skills.names.require(typed)
