"""Brings files into the roster: all of them, or none."""

import datetime
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from muster.character.engine.evaluate import evaluate
from muster.errors import InputError
from muster.exchange.pilot_lists.pilots import mention_few
from muster.exchange.reading import ImportedCharacter, ImportedFile, read_file
from muster.files import read_bytes
from muster.forces.force import Force
from muster.forces.scenario import StoredScenario
from muster.roster import records
from muster.roster.listing import entries, force_entries, scenario_entries
from muster.roster.portraits import keep_portraits, make_portrait, read_portrait
from muster.roster.records import DISBANDED, Contents, record_of
from muster.roster.store import read_other_roster
from muster.rules.book import HouseRules
from muster.session.characters import rules_of, unreadable
from muster.session.intake.battles import ScenarioBatch
from muster.session.intake.forces import ForceBatch
from muster.session.intake.identity import Arrival
from muster.session.intake.people import PeopleBatch
from muster.session.intake.questions import Answers, Topic, Unanswered
from muster.session.newcomers import Newcomers
from muster.session.playing import Outcome, mark_as_played
from muster.session.remarks import describe_house_rules, remarks_on
from muster.session.session import Session


class FileContents(NamedTuple):
    people: list[Arrival]
    forces: list[Force]


@dataclass
class ImportPlan:
    """What the files hold, read and checked. Nothing is stored until `store`."""

    files: list[FileContents] = field(default_factory=list)
    scenarios: list[StoredScenario] = field(default_factory=list)
    house_rules: dict[str, HouseRules] = field(default_factory=dict)
    """By their hashes."""
    portraits: dict[str, bytes] = field(default_factory=dict)
    date: datetime.date | None = None
    warnings: list[str] = field(default_factory=list)
    disbanded: set[str] = field(default_factory=set)
    """The ids of the forces and pilots that come only because a scenario needs them. They go to the bin."""
    battle_of: str = ""
    """The id of the scenario that a battle's record is of, if the user said."""

    @property
    def head_count(self) -> int:
        return sum(len(each.people) for each in self.files)


def read_files(session: Session, paths: Sequence[Path]) -> ImportPlan:
    plan, contents = ImportPlan(), session.roster.read()
    newcomers = Newcomers(contents)
    for path in paths:
        try:
            _add_file(session, plan, _read(session, path, contents.date), newcomers)
        except MemoryError:
            raise InputError(f"{path} is too much for this computer's memory.", "Import it in parts.") from None
    return plan


def _read(session: Session, path: Path, today: datetime.date | None) -> ImportedFile:
    other = read_other_roster(path)
    return _from_roster(session, path, other) if other else read_file(path, session.rules_for, today=today)


def _from_roster(session: Session, path: Path, other: Contents) -> ImportedFile:
    """A backup, or a sync program's conflict copy: all but its bin."""

    def characters() -> Iterator[ImportedCharacter]:
        for entry in entries(other):
            build = other.characters.load(entry.id)
            yield ImportedCharacter(f"{path}, {entry}", build, rules_of(session, build.house_rules, build.name))

    imported = ImportedFile(path, characters(), date=other.date)
    imported.forces = [other.forces.load(each.id) for each in force_entries(other)]
    imported.scenarios = [other.scenarios.load(each.id) for each in scenario_entries(other)]
    return imported


def _add_file(session: Session, plan: ImportPlan, imported: ImportedFile, newcomers: Newcomers) -> None:
    plan.files.append(FileContents([], imported.forces))
    plan.scenarios += imported.scenarios
    plan.warnings += imported.remarks
    plan.disbanded |= imported.disbanded
    plan.date = max(filter(None, [plan.date, imported.date]), default=None)
    for arrival in imported.characters:
        portrait = _add_portrait(session, plan, imported, arrival)
        character = evaluate(arrival.build.replace(portrait=portrait), arrival.rules)
        if problems := unreadable(character):
            raise InputError(f"{arrival.origin}: {problems[0].cause}", f"{problems[0].hint} Nothing was imported.")
        if arrival.listed and not arrival.listed.callsign:
            character = newcomers.with_free_callsign(character)
        _add_house_rules(session, plan, character.rules.house, character.build.name)
        plan.warnings += remarks_on(character, session.given_rules)
        plan.files[-1].people.append(Arrival(records.character_record(character), arrival.listed))
    for carriers in (imported.forces, imported.scenarios):
        for carrier in carriers:
            _add_house_rules(session, plan, carrier.house_rules, carrier.name)


def _add_house_rules(session: Session, plan: ImportPlan, house: HouseRules | None, carrier: str) -> None:
    if house is None or house.hash in plan.house_rules:
        return
    plan.house_rules[house.hash] = house
    if house != session.given_rules.house:
        plan.warnings.append(f"{carrier} brings the house rules {house.name}: {describe_house_rules(house)}.")


def _add_portrait(session: Session, plan: ImportPlan, imported: ImportedFile, arrival: ImportedCharacter) -> str:
    """Returns the name for the build's `portrait`."""
    name, folder = arrival.build.portrait, imported.path.parent
    if not name or read_portrait(session.home, name):
        return name
    path, whose = folder / name, f"{arrival.build.name}'s portrait"
    # Beside another roster, the pictures are in its own folder of portraits.
    if not (picture := imported.pictures.get(name) or read_portrait(folder, name)):
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            plan.warnings.append(f"{whose} {name} is outside the folder of {imported.path}, so it is not read.")
            return name
        if not os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
            plan.warnings.append(f"{whose} {path} is missing, so sheets will have none.")
            return name
        picture = read_bytes(path)
    name, portrait = make_portrait(picture, str(path))
    plan.portraits[name] = portrait
    return name


def store(session: Session, plan: ImportPlan, answers: Answers) -> list[str]:
    """Returns what it did, in lines.

    Raises `Unanswered` at the first question with no answer, so that nobody is asked while the roster is locked.
    """
    report: list[str] = []
    with session.transaction() as contents:
        for house in plan.house_rules.values():
            contents.keep_house_rules(house)
        here_already = plan.disbanded & {*contents.characters.raw, *contents.forces.raw}
        people = PeopleBatch(contents, session.given_rules, answers, report, plan.battle_of)
        new_ids = _take_people_and_forces(people, contents, plan, here_already)
        if people.battle_news and not answers.agrees_to_battles:
            answers.to(_battle_question(people))
        for record, key in people.battles.items():
            mark_as_played(session, contents, key, Outcome(yes=True), [record])
        if for_the_bin := plan.disbanded - here_already:
            contents.characters.move_to_bin(for_the_bin, DISBANDED)
            contents.forces.move_to_bin(for_the_bin, DISBANDED)
            report.append("The disbanded forces that scenarios need are in the bin, as they were.")
        scenarios = ScenarioBatch(contents.scenarios, answers, report)
        for scenario in plan.scenarios:
            scenarios.take(record_of(scenario.with_ids(new_ids), "scenario", scenario.house_rules))
        scenarios.commit()
        report += _take_date(contents, plan.date)
        keep_portraits(session.home, plan.portraits)
    return report


def _take_people_and_forces(
    people: PeopleBatch, contents: Contents, plan: ImportPlan, left_out: set[str]
) -> dict[str, str]:
    """Returns the id that each character and force now has, by the one that it came with."""
    ids_by_file = [
        people.take_file([each for each in file.people if each.record["id"] not in left_out]) for file in plan.files
    ]
    pilot_ids = {old: new for ids in ids_by_file for old, new in ids.items()}  # A force's file may lack its pilots.
    forces, force_ids = ForceBatch(contents, people), {}
    for file, own_ids in zip(plan.files, ids_by_file, strict=True):
        named = {each.listed.named_force for each in file.people if each.listed}
        for force in file.forces:
            if named:
                forces.take_listed(force.with_ids(own_ids), is_named=force.name in named)
            elif force.id not in left_out:
                force_ids[force.id] = forces.take_own(force.with_ids(pilot_ids | own_ids))
    people.commit()
    forces.commit()
    return {old: new for old, new in (pilot_ids | force_ids).items() if new}


def _battle_question(people: PeopleBatch) -> Unanswered:
    """Its answer holds only for the very news that was shown."""
    newcomers = [people.store.name_in(record) for key, record in people.records.items() if key in people.newcomers]
    text = "\n".join([*people.battle_news, *([f"New to the roster: {mention_few(newcomers)}."] if newcomers else [])])
    choices = {"record": "Any entry can be taken back, in a pilot's log."}
    hint = "To record it, add --yes or --on-conflict merge."
    return Unanswered(Topic("battle", 0, 0, text), "Record the battle?", text, choices, hint)


def _take_date(contents: Contents, date: datetime.date | None) -> list[str]:
    today = contents.date
    if date in (None, today):
        return []
    if today:
        return [f"The table's date stays {today}, though the file has {date}."]
    contents.set_date(date)
    return [f"The table's date is now {date}."]
