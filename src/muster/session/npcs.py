"""Rolls NPCs by the thousand in little memory, and stores them all at once."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass

from muster.character.engine.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.record import new_id
from muster.dice import Dice
from muster.errors import InputError
from muster.forces.npc import Recruiter
from muster.forces.npc_checks import pick_design
from muster.forces.requests import NpcRequest
from muster.progress import Progress, no_progress
from muster.roster import records
from muster.roster.records import Stored
from muster.rules.book import Rules
from muster.session.characters import distinct_tags
from muster.session.newcomers import Newcomers
from muster.session.session import Session


@dataclass(frozen=True)
class RolledNpcs:
    records: list[Stored]
    rules: Rules
    remarks: list[str]
    seed: int

    def characters(self) -> Iterator[Character]:
        return (evaluate(Build.model_validate(record["build"]), self.rules) for record in self.records)


def roll_npcs(
    session: Session,
    request: NpcRequest,
    progress: Progress = no_progress,
    *,
    save: bool = True,
    before_saving: Callable[[RolledNpcs], object] | None = None,
) -> RolledNpcs:
    """Roll NPCs and store them. If `before_saving` fails, as printing may, nothing is stored."""
    if request.name and request.count > 1:
        raise InputError("A name is for one NPC.", "Leave out the name, or roll only one.")
    rules, dice, count = session.rules, Dice(request.seed), request.count
    contents = session.roster.read()  # Which refuses a damaged roster before the work rather than after it.
    request = request.replace(today=contents.date)
    request = request.replace(
        tags=distinct_tags(request.tags),
        rank=request.rank and rules.rank_names(request.faction, request.role).require(request.rank),
        mech=request.mech and pick_design(request.mech, request, rules),
    )
    taken: Container[str] = set(contents.characters.raw) if save else ()
    recruiter, newcomers = Recruiter(session.rules, dice), Newcomers(contents)
    rolled = RolledNpcs([], session.rules, [], dice.seed)
    for done in range(1, count + 1):
        npc = newcomers.admit(recruiter.recruit(request))
        rolled.records.append(_with_free_id(records.character_record(npc), taken))
        if request.role:  # Guards or technicians who are met together serve together.
            request = request.replace(regiment=npc.posting.regiment)
        progress(done, count)
    rolled.remarks.extend([*recruiter.remarks, *newcomers.remarks])
    if request.weight_class and not (npc.machine and npc.machine.weight_class):
        rolled.remarks.append(f"This MOS has no machine with a weight class, so {request.weight_class} picks none.")
    if before_saving:
        before_saving(rolled)
    if save:
        with session.transaction() as contents:
            contents.keep_house_rules(session.rules.house)
            contents.characters.put_records([_with_free_id(each, contents.characters) for each in rolled.records])
    return rolled


def _with_free_id(record: Stored, taken: Container[str]) -> Stored:
    """A seed that is used again gives the same ids, and must not replace what it made before."""
    if record["id"] in taken:
        record["id"] = record["build"]["id"] = new_id()
    return record
