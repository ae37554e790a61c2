"""Brings files into the roster: all of them, or none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.character import Character
from muster.errors import InputError
from muster.exchange.reading import ImportedCharacter, ImportedFile, read_file
from muster.files import read_bytes
from muster.forces.force import Force
from muster.forces.scenario import StoredScenario
from muster.roster import records
from muster.roster.listing import entries, force_entries, scenario_entries
from muster.roster.portraits import keep_portrait, read_portrait
from muster.roster.store import Contents, read_other_roster
from muster.session.calendar import table_date
from muster.session.characters import rules_of, unreadable
from muster.session.clashes import Answer, Clash, Intake
from muster.session.session import Session


@dataclass
class ImportPlan:
    """What the files hold, read and checked. Nothing is stored until `store`."""

    characters: list[Character] = field(default_factory=list)
    forces: list[Force] = field(default_factory=list)
    scenarios: list[StoredScenario] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    listed_only: set[str] = field(default_factory=set)
    """The ids of the pilots and forces that were made up from a unit list or a table."""


def read_files(session: Session, paths: Sequence[Path]) -> ImportPlan:
    plan, today = ImportPlan(), table_date(session.roster.read())
    for path in paths:
        if other := read_other_roster(path):
            imported = _from_roster(session, path, other)
        else:
            imported = read_file(path, session.rules_for, today=today)
        plan.forces += imported.forces
        plan.scenarios += imported.scenarios
        plan.warnings += imported.remarks
        if imported.is_pilot_list:
            plan.listed_only.update(each.build.id for each in imported.characters)
            plan.listed_only.update(force.id for force in imported.forces)
        for arrival in imported.characters:
            portrait = _portrait(session, imported, arrival, plan.warnings)
            character = evaluate(arrival.build.but(portrait=portrait), arrival.rules)
            if problems := unreadable(character):
                raise InputError(f"{arrival.origin}: {problems[0].cause}", f"{problems[0].mend} Nothing was imported.")
            plan.warnings += _remarks_on(character)
            plan.characters.append(character)
    return plan


def _from_roster(session: Session, path: Path, other: Contents) -> ImportedFile:
    """A backup, or a sync program's conflict copy: all but its bin."""
    imported = ImportedFile(path)
    for entry in entries(other):
        build = records.build_from(other.records("characters")[entry.id], other)
        rules = rules_of(session, build.house_rules, build.name)
        imported.characters.append(ImportedCharacter(f"{path}, {entry}", build, rules))
    imported.forces = [records.force_from(other.records("forces")[each.id], other) for each in force_entries(other)]
    scenarios = other.records("scenarios")
    imported.scenarios = [records.scenario_from(scenarios[each.id], other) for each in scenario_entries(other)]
    return imported


def _remarks_on(character: Character) -> list[str]:
    name = character.build.name
    return [
        *(f"{name} breaks a rule, and is marked so: {problem.message}" for problem in character.problems),
        *(f"{name} has a doubt: {advice.cause}" for advice in character.advice if advice.code.endswith(".unknown")),
    ]


def _portrait(session: Session, imported: ImportedFile, arrival: ImportedCharacter, warnings: list[str]) -> str:
    name = arrival.build.portrait
    if not name or read_portrait(session.home, name):
        return name
    beside = imported.path.parent / name
    if name not in imported.pictures and not beside.is_file():
        warnings.append(f"{arrival.build.name}'s portrait {beside} is missing, so sheets will have none.")
        return name
    return keep_portrait(session.home, imported.pictures.get(name) or read_bytes(beside), str(beside))


def store(session: Session, plan: ImportPlan, answers: dict[Clash, Answer], for_all: Answer | None) -> list[str]:
    """Returns what it did, in lines.

    Raises `Unanswered` at the first clash with no answer, so that nobody is asked while the roster is locked.
    """
    with session.transaction() as contents:
        intake = Intake(contents, answers, for_all, plan.listed_only)
        pilot_ids = intake.take_characters(plan.characters)
        force_ids = intake.take_forces([force.with_ids(pilot_ids) for force in plan.forces])
        intake.take_scenarios([scenario.with_forces(force_ids) for scenario in plan.scenarios])
    return intake.report
