"""Brings files into the roster: all of them, or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import new_id
from muster.character.model.character import Character
from muster.errors import InputError, MusterError
from muster.exchange.reading import ImportedCharacter, ImportedFile, read_file
from muster.files import read_bytes
from muster.forces.force import Force
from muster.roster.listing import entry_of, force_entries
from muster.roster.portraits import keep_portrait, read_portrait
from muster.roster.store import Contents, Table
from muster.rules.lookup import plain
from muster.session.characters import put
from muster.session.forces import put_force
from muster.session.session import Session

Answer = Literal["copy", "replace", "skip"]
ANSWERS: tuple[Answer, ...] = ("copy", "replace", "skip")


class Clash(NamedTuple):
    table: Table
    number: int
    name: str


class Unanswered(MusterError):
    def __init__(self, clash: Clash) -> None:
        mend = "Nothing was imported. Say what to do with --on-conflict copy, replace or skip."
        super().__init__(f"{clash.name} is already in the roster.", mend)
        self.clash = clash


@dataclass
class ImportPlan:
    """What the files hold, read and checked. Nothing is stored until `store`."""

    characters: list[Character] = field(default_factory=list)
    forces: list[Force] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_files(session: Session, paths: Sequence[Path]) -> ImportPlan:
    plan = ImportPlan()
    for path in paths:
        imported = read_file(path, session.rules_for)
        plan.forces += imported.forces
        for arrival in imported.characters:
            portrait = _portrait(session, imported, arrival, plan.warnings)
            character = evaluate(arrival.build.but(portrait=portrait), arrival.rules)
            for problem in character.problems:
                if problem.code == "name.unknown":
                    raise InputError(f"{arrival.origin}: {problem.cause}", f"{problem.mend} Nothing was imported.")
                if problem.code == "name.missing":
                    raise InputError(f"{arrival.origin}: {problem.cause}", "Add a name. Nothing was imported.")
            remarks = [f"breaks a rule, and is marked so: {problem.message}" for problem in character.problems]
            remarks += [f"has a doubt: {each.cause}" for each in character.advice if each.code.endswith(".unknown")]
            plan.warnings += [f"{character.build.name} {remark}" for remark in remarks]
            plan.characters.append(character)
    return plan


def _portrait(session: Session, imported: ImportedFile, arrival: ImportedCharacter, warnings: list[str]) -> str:
    name = arrival.build.portrait
    if not name or read_portrait(session.home, name):
        return name
    beside = imported.path.parent / name
    if name not in imported.pictures and not beside.is_file():
        warnings.append(f"{arrival.build.name}'s portrait {beside} is missing, so sheets will have none.")
        return name
    return keep_portrait(session.home, imported.pictures.get(name) or read_bytes(beside), str(beside))


class _Matcher:
    """Finds the record that an arrival clashes with: by its id or, lacking one, by its name."""

    def __init__(self, table: Table, names: dict[str, str], answer: Callable[[Clash], Answer]) -> None:
        self._table, self._answer = table, answer
        self._ids = set(names)
        self._by_name = {plain(name): key for key, name in names.items()}

    def place(self, number: int, key: str, name: str) -> tuple[str, bool]:
        """The id that it will go by, and whether it is to be written."""
        there = (key if key in self._ids else None) if key else self._by_name.get(plain(name))
        choice = self._answer(Clash(self._table, number, name)) if there else None
        key = there if there and choice != "copy" else new_id() if there or not key else key
        self._ids.add(key)
        self._by_name.setdefault(plain(name), key)
        return key, choice != "skip"


def _store(contents: Contents, plan: ImportPlan, answer: Callable[[Clash], Answer]) -> list[str]:
    names = {key: entry_of(record).name for key, record in contents.records("characters").items()}
    matcher, report = _Matcher("characters", names, answer), []
    new_ids: dict[str, str] = {}
    kept: dict[str, Character] = {}
    for number, character in enumerate(plan.characters):
        build = character.build
        key, is_written = matcher.place(number, build.id, build.name)
        new_ids[build.id or key] = key
        if is_written:
            kept[key] = character if key == build.id else evaluate(build.but(id=key), character.rules)
        report.append(f"{'Imported' if is_written else 'Skipped'} {build.name} ({key})")
    put(contents, list(kept.values()))

    matcher = _Matcher("forces", {force.id: force.name for force in force_entries(contents)}, answer)
    for number, force in enumerate(plan.forces):
        key, is_written = matcher.place(number, force.id, force.name)
        if is_written:
            put_force(contents, force.with_ids(new_ids).but(id=key))
        report.append(f"{'Imported' if is_written else 'Skipped'} the force {force.name} ({key})")
    return report


def store(session: Session, plan: ImportPlan, answers: dict[Clash, Answer], for_all: Answer | None) -> list[str]:
    """Raises `Unanswered` at the first clash with no answer, so that nobody is asked while the roster is locked."""

    def answer(clash: Clash) -> Answer:
        if chosen := answers.get(clash) or for_all:
            return chosen
        raise Unanswered(clash)

    with session.roster.transaction() as contents:
        return _store(contents, plan, answer)
