"""Forces and pilots for the tests of battles."""

from dataclasses import replace
from functools import cache

from muster import Dice, evaluate, load_rules
from muster.character.model import log
from muster.forces.generation import roll_force
from muster.forces.npc import Recruiter
from muster.forces.requests import ForceRequest, NpcRequest


@cache
def rolled(seed=1, **request):
    return roll_force(ForceRequest(**request), Recruiter(load_rules(), Dice(seed)))


@cache
def player(name, mech="PNT-9R Panther", gunnery=4, piloting=5, rank=""):
    rules = load_rules()
    request = NpcRequest(name=name, mech=mech, gunnery=gunnery, piloting=piloting, no_regiment=True)
    npc = Recruiter(rules, Dice(1)).recruit(request)
    entries = tuple(entry for entry in npc.build.log if not isinstance(entry, log.Promote))
    return evaluate(npc.build.replace(id=name, kind="pc", rank=rank, log=entries), rules)


def after(pilot, *entries):
    return evaluate(pilot.build.replace(log=(*pilot.build.log, *entries)), pilot.rules)


def with_status(pilot, status):
    return after(pilot, log.ChangeStatus(kind="status", status=status))


def with_pilots(order, *pilots):
    """The same force, after something has happened to these of its pilots."""
    return replace(order, pilots={**order.pilots, **{pilot.build.id: pilot for pilot in pilots}})
