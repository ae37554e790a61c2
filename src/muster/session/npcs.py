"""Rolls NPCs by the thousand in little memory, and stores them all at once."""

from collections.abc import Container, Iterator

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build, new_id
from muster.character.model.character import Character
from muster.forces.generation import Progress
from muster.forces.npc import Recruiter
from muster.forces.request import NpcRequest
from muster.roster import records
from muster.roster.store import Stored
from muster.session.session import Session


class NpcBatch:
    def __init__(self, session: Session, *, saving: bool = True) -> None:
        self._session, self._saving = session, saving
        self._records: list[Stored] = []
        # Reading first also refuses a damaged roster before the work rather than after it.
        self._taken = set(session.roster.read().records("characters")) if saving else set()

    def recruit(self, recruiter: Recruiter, request: NpcRequest, count: int, progress: Progress) -> None:
        for done in range(1, count + 1):
            self._records.append(_with_free_id(records.character_record(recruiter.recruit(request)), self._taken))
            progress(done, count)

    def characters(self) -> Iterator[Character]:
        rules = self._session.rules
        return (evaluate(Build.model_validate(record["build"]), rules) for record in self._records)

    def store(self) -> None:
        if self._saving:
            with self._session.roster.transaction() as contents:
                records.keep_house_rules(contents, self._session.rules.house)
                contents.put(
                    "characters", [_with_free_id(each, contents.records("characters")) for each in self._records]
                )


def _with_free_id(record: Stored, taken: Container[str]) -> Stored:
    if record["id"] in taken:
        record["id"] = record["build"]["id"] = new_id()
    return record
