"""Brings files into the roster: all of them, or none."""

import datetime
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from muster.character.engine.evaluate import evaluate
from muster.errors import InputError
from muster.exchange.reading import ImportedCharacter, ImportedFile, read_file
from muster.files import read_bytes
from muster.forces.force import Force
from muster.forces.scenario import StoredScenario
from muster.roster import records
from muster.roster.listing import entries, force_entries, scenario_entries
from muster.roster.portraits import keep_portraits, make_portrait, read_portrait
from muster.roster.records import DISBANDED, Contents, Stored, record_of
from muster.roster.store import read_other_roster
from muster.rules.book import HouseRules
from muster.session.characters import rules_of, unreadable
from muster.session.clashes import Answer, Clash, Intake
from muster.session.remarks import describe_house_rules, remarks_on
from muster.session.session import Session


@dataclass
class ImportPlan:
    """What the files hold, read and checked. Nothing is stored until `store`."""

    characters: list[Stored] = field(default_factory=list)
    forces: list[Force] = field(default_factory=list)
    scenarios: list[StoredScenario] = field(default_factory=list)
    house_rules: dict[str, HouseRules] = field(default_factory=dict)
    """By their hashes."""
    portraits: dict[str, bytes] = field(default_factory=dict)
    date: datetime.date | None = None
    warnings: list[str] = field(default_factory=list)
    listed_only: set[str] = field(default_factory=set)
    """The ids of the pilots and forces that were made up from a unit list or a table."""
    disbanded: set[str] = field(default_factory=set)
    """The ids of the forces and pilots that come only because a scenario needs them. They go to the bin."""


def read_files(session: Session, paths: Sequence[Path]) -> ImportPlan:
    plan, today = ImportPlan(), session.roster.read().date
    for path in paths:
        try:
            _add_file(session, plan, _read(session, path, today))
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


def _add_file(session: Session, plan: ImportPlan, imported: ImportedFile) -> None:
    plan.forces += imported.forces
    plan.scenarios += imported.scenarios
    plan.warnings += imported.remarks
    plan.disbanded |= imported.disbanded
    plan.date = max(filter(None, [plan.date, imported.date]), default=None)
    for arrival in imported.characters:
        portrait = _add_portrait(session, plan, imported, arrival)
        character = evaluate(arrival.build.replace(portrait=portrait), arrival.rules)
        if problems := unreadable(character):
            raise InputError(f"{arrival.origin}: {problems[0].cause}", f"{problems[0].hint} Nothing was imported.")
        _add_house_rules(session, plan, character.rules.house, character.build.name)
        plan.warnings += remarks_on(character, session.given_rules)
        plan.characters.append(records.character_record(character))
        if imported.is_pilot_list:
            plan.listed_only.add(character.build.id)
    for carriers in (imported.forces, imported.scenarios):
        for carrier in carriers:
            _add_house_rules(session, plan, carrier.house_rules, carrier.name)
    if imported.is_pilot_list:
        plan.listed_only.update(force.id for force in imported.forces)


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


def store(session: Session, plan: ImportPlan, answers: dict[Clash, Answer], for_all: Answer | None) -> list[str]:
    """Returns what it did, in lines.

    Raises `Unanswered` at the first clash with no answer, so that nobody is asked while the roster is locked.
    """
    with session.transaction() as contents:
        for house in plan.house_rules.values():
            contents.keep_house_rules(house)
        intake = Intake(contents, answers, for_all, plan.listed_only)
        here_already = plan.disbanded & {*contents.characters.raw, *contents.forces.raw}
        pilot_ids = intake.take(
            contents.characters, [each for each in plan.characters if each["id"] not in here_already]
        )
        forces = [each.with_ids(pilot_ids) for each in plan.forces if each.id not in here_already]
        force_ids = intake.take(contents.forces, [record_of(each, "force", each.house_rules) for each in forces])
        if for_the_bin := plan.disbanded - here_already:
            contents.characters.move_to_bin(for_the_bin, DISBANDED)
            contents.forces.move_to_bin(for_the_bin, DISBANDED)
            intake.report.append("The disbanded forces that scenarios need are in the bin, as they were.")
        scenarios = [scenario.with_forces(force_ids) for scenario in plan.scenarios]
        intake.take(contents.scenarios, [record_of(each, "scenario", each.house_rules) for each in scenarios])
        intake.report += _take_date(contents, plan.date)
        keep_portraits(session.home, plan.portraits)
    return intake.report


def _take_date(contents: Contents, date: datetime.date | None) -> list[str]:
    today = contents.date
    if date in (None, today):
        return []
    if today:
        return [f"The table's date stays {today}, though the file has {date}."]
    contents.set_date(date)
    return [f"The table's date is now {date}."]
