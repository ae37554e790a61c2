"""What a gamemaster asks of an NPC, and whether the parts of it agree."""

import datetime
from dataclasses import dataclass, replace

from muster.errors import MusterError
from muster.rules.book import Rules
from muster.rules.lookup import listed, squash
from muster.rules.schema import Experience, Rating, WeightClass
from muster.rules.terms import NeedsSchool

MECHWARRIOR = "battlemech-pilot"


@dataclass(frozen=True)
class NpcRequest:
    """Names are spelt as the rules have them. What is left out is rolled."""

    regiment: str | None = None
    school: str | None = None
    mos: str | None = None
    experience: Experience | None = None
    weight_class: WeightClass | None = None
    name: str = ""
    rank: str = ""
    mech: str | None = None
    gunnery: int | None = None
    piloting: int | None = None
    tags: tuple[str, ...] = ()
    faction: str = "combine"
    role: str | None = None
    race: str | None = None
    people: str = ""
    gender: str = ""
    today: datetime.date | None = None
    """The day on which the career log ends."""

    # For a pilot from another program.
    callsign: str = ""
    edge: int | None = None
    exact: bool = False
    """Keep the figures and the design as given, even a design that the rules lack."""

    # For a pilot in a force.
    no_regiment: bool = False
    rating: Rating | None = None
    column: Rating | None = None
    battalion: int | None = None
    company: int | None = None
    note: str = ""


def settled(request: NpcRequest, rules: Rules) -> NpcRequest:
    """The request with what follows from it filled in. Raises `MusterError` if it contradicts itself or the rules."""
    if not rules.open_courses:
        raise MusterError("The house rules ban every school, so no soldier can be trained.", "Allow one.")
    for kind, name in (("regiment", request.regiment), ("school", request.school), ("MOS", request.mos)):
        if name and not rules.allows(kind, name):
            raise MusterError(f"The house rules ban the {kind} {name}.", "Choose another.")
    for term in rules.regiments[request.regiment].terms if request.regiment else ():
        if isinstance(term, NeedsSchool):
            if request.school not in (None, term.school):
                cause = f"The {request.regiment} take only graduates of {rules.schools[term.school].name}."
                raise MusterError(cause, "Leave out the school, or choose another regiment.")
            request = replace(request, school=term.school)
    request = _with_machine(request, rules) if request.mech else request

    taught = specialties(rules, request.school)
    if not taught and request.school:
        raise MusterError("The house rules leave no course open there.", "Choose another school.")
    if request.mos and request.mos not in taught:
        where = f"{rules.schools[request.school].name} does not teach" if request.school else "No school teaches"
        raise MusterError(f"{where} the {rules.mos[request.mos].name} MOS.", f"Choose from {listed(taught)}.")
    return replace(request, mos=request.mos or (MECHWARRIOR if MECHWARRIOR in taught else None))


def specialties(rules: Rules, school: str | None) -> list[str]:
    return list(dict.fromkeys(course.mos_id for course in rules.open_courses if school in (None, course.school_id)))


def _with_machine(request: NpcRequest, rules: Rules) -> NpcRequest:
    design = request.mech or ""
    machine = rules.machine(design)
    if machine is None or machine.disabled:
        raise MusterError(f"The house rules ban the {design}.", "Choose another.")
    if design in rules.mechs:
        weight_class = rules.mechs[design].weight_class
        if request.weight_class not in (None, weight_class):
            cause = f"The {design} is of the {weight_class} class, not {request.weight_class}."
            raise MusterError(cause, "Leave out the weight, or choose another 'Mech.")
        request = replace(request, weight_class=weight_class)
    kind = "mech" if design in rules.mechs else "suit" if design in rules.suits else "ship"
    needed = [name for name, mos in rules.mos.items() if mos.machine == kind]
    able = [name for name in specialties(rules, request.school) if name in needed]
    if not able or request.mos not in (None, *able):
        cause = f"The {design} needs the {listed(rules.mos[name].name for name in needed)} MOS."
        raise MusterError(cause, "Choose a school and MOS that train for it, or another machine.")
    return replace(request, mos=request.mos or able[0])


def find_design(text: str, rules: Rules) -> str:
    """A chassis alone, such as "Grand Dragon", means its model that the 'Mech table lists most often."""
    index = rules.index("machine")
    if found := index.exact(text):
        return found
    models = [
        name
        for name, mech in rules.mechs.items()
        if squash(text) in (squash(mech.chassis), squash(name.partition(" ")[2])) and not mech.disabled
    ]
    cells = [cell for columns in rules.tables.mech.columns.values() for column in columns.values() for cell in column]
    return max(models, key=cells.count) if models else index.require(text)
