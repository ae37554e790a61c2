"""What a gamemaster asks of an NPC, and whether the parts of it agree."""

import datetime
from dataclasses import dataclass, replace

from muster.character.solver.tastes import MECHWARRIOR, unschooled_share
from muster.errors import MusterError
from muster.rules.book import Rules
from muster.rules.lookup import listed
from muster.rules.mech_tables import mech_odds
from muster.rules.schema import DEFAULT_FACTION, RATINGS, Experience, Rating, WeightClass
from muster.rules.terms import NeedsSchool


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
    faction: str = DEFAULT_FACTION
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
    """Give the design named and no other, even one that the rules lack, and the nearest targets that can be had."""

    # For a pilot in a force.
    no_regiment: bool = False
    rating: Rating | None = None
    column: Rating | None = None
    battalion: int | None = None
    company: int | None = None
    note: str = ""


def settled(request: NpcRequest, rules: Rules) -> NpcRequest:
    """The request with what follows from it filled in. Raises `MusterError` if it contradicts itself or the rules."""
    _check_bans(request, rules)
    _check_faction(request, rules)
    if request.role:
        _check_role(request, request.role, rules)
        if school := _with_regiments_school(request, rules).school:
            cause = f"The {request.regiment} take only graduates of {rules.schools[school].name}."
            raise MusterError(cause, "Leave out the role, or choose another regiment.")
        return request
    request = _with_regiments_school(request, rules)
    taught = specialties(request, rules)
    if not taught:
        raise _nothing_taught(request, rules)
    if request.mech:
        request = _with_machine(request, request.mech, rules)
    if request.mos and request.mos not in taught:
        cause = f"{_teacher(request, rules)} the {rules.mos[request.mos].name} MOS."
        raise MusterError(cause, f"Choose from {listed(taught)}.")
    if request.mos is None and MECHWARRIOR in taught:
        request = replace(request, mos=MECHWARRIOR)
    return request


def specialties(request: NpcRequest, rules: Rules) -> list[str]:
    """Those that are open to someone of the request's faction, race and school."""
    faction = rules.faction(request.faction)
    races = [request.race] if request.race else faction.races or ["Human"]
    packages = [rules.packages[name] for name in rules.offered("package")]
    found = [package.mos for package in packages if package.race in races and package.mos]
    if any(not rules.races[race].clan for race in races):
        schools = [school for school in rules.schools_of(request.faction) if request.school in (None, school)]
        found += [course.mos_id for course in rules.open_courses if course.school_id in schools]
        if unschooled_share(request.faction, rules) and not request.school:
            found.append(MECHWARRIOR)
    return list(dict.fromkeys(found))


def _check_bans(request: NpcRequest, rules: Rules) -> None:
    named = {
        "faction": request.faction,
        "role": request.role,
        "race": request.race,
        "regiment": request.regiment,
        "school": request.school,
        "MOS": request.mos,
    }
    for kind, name in named.items():
        if name and not rules.allows(kind, name):
            raise MusterError(f"The house rules ban the {kind} {name}.", "Choose another.")


def _check_faction(request: NpcRequest, rules: Rules) -> None:
    faction, race = rules.faction(request.faction), request.race
    if request.regiment and request.regiment not in rules.regiments_of(request.faction):
        raise MusterError(f"The {request.regiment} do not serve {faction.label}.", "Leave out the regiment.")
    if request.school and request.school not in rules.schools_of(request.faction):
        cause = f"{rules.schools[request.school].label} is closed to those who serve {faction.label}."
        raise MusterError(cause, "Leave out the school.")
    if race and faction.races and race not in faction.races and not (request.role and race == "Human"):
        raise MusterError(f"A soldier of {faction.label} is of the race {listed(faction.races)}.", "Choose that.")
    if race and request.school and rules.races[race].clan:
        raise MusterError("The Clan races attend no school.", "Leave out the school.")


def _check_role(request: NpcRequest, key: str, rules: Rules) -> None:
    role, faction = rules.roles[key], rules.faction(request.faction)
    if not role.is_open_to(request.faction, faction):
        others = listed(
            name for name in rules.offered("role") if rules.roles[name].is_open_to(request.faction, faction)
        )
        raise MusterError(f"The role {key} is not found in {faction.label}.", f"Choose from {others}.")
    for_pilots = {
        "school": request.school,
        "MOS": request.mos,
        "weight": request.weight_class,
        "'Mech": request.mech,
        "Gunnery": request.gunnery,
        "Piloting": request.piloting,
    }
    if asked := [label for label, value in for_pilots.items() if value is not None]:
        raise MusterError("Someone with a role is no pilot.", f"Leave out the role, or the {listed(asked, 'and')}.")


def _with_regiments_school(request: NpcRequest, rules: Rules) -> NpcRequest:
    regiment = rules.regiments.get(request.regiment or "")
    if regiment is None:
        return request
    for term in regiment.terms:
        if isinstance(term, NeedsSchool):
            if request.school not in (None, term.school):
                cause = f"The {request.regiment} take only graduates of {rules.schools[term.school].name}."
                raise MusterError(cause, "Leave out the school, or choose another regiment.")
            request = replace(request, school=term.school)
    return request


def _nothing_taught(request: NpcRequest, rules: Rules) -> MusterError:
    if request.school:
        return MusterError("The house rules leave no course open there.", "Choose another school.")
    cause = (
        f"The house rules ban every school and package that trains soldiers for {rules.faction(request.faction).label}."
    )
    return MusterError(cause, "Allow one, or ask for someone with a role.")


def _teacher(request: NpcRequest, rules: Rules) -> str:
    if request.school:
        return f"{rules.schools[request.school].name} does not teach"
    if request.race and rules.races[request.race].clan:
        return f"The race {request.race} is not bred for"
    return f"Nobody is trained for {rules.faction(request.faction).label} in"


def _with_machine(request: NpcRequest, design: str, rules: Rules) -> NpcRequest:
    machine = rules.machine(design)
    if machine is None and request.exact:
        return request
    if machine is None or machine.disabled:
        raise MusterError(f"The house rules ban the {design}.", "Choose another.")
    kind = "suit" if design in rules.suits else "ship"
    if design in rules.mechs:
        kind, weight_class = "mech", rules.mechs[design].weight_class
        if request.weight_class not in (None, weight_class):
            cause = f"The {design} is of the {weight_class} class, not {request.weight_class}."
            raise MusterError(cause, "Leave out the weight, or choose another 'Mech.")
        request = replace(request, weight_class=weight_class)
    needed = [name for name, mos in rules.mos.items() if mos.machine == kind]
    able = [name for name in specialties(request, rules) if name in needed]
    if not able or request.mos not in (None, *able):
        cause = f"The {design} needs the {listed(rules.mos[name].name for name in needed)} MOS."
        raise MusterError(cause, "Choose a school and MOS that train for it, or another machine.")
    return replace(request, mos=request.mos or able[0])


def find_design(text: str, rules: Rules, faction: str = DEFAULT_FACTION) -> str:
    """A chassis alone, such as "Grand Dragon", means the model that the faction issues most often."""
    index = rules.index("machine")
    if found := index.exact(text):
        return found

    def issues(design: str) -> int:
        weight_class = rules.mechs[design].weight_class
        return sum(mech_odds(rules, faction, weight_class, rating).get(design, 0) for rating in RATINGS)

    models = [design for design in rules.mechs.models_of(text) if not rules.mechs[design].disabled]
    commonest = max(models, key=issues, default=None)
    if commonest and issues(commonest):
        return commonest
    return rules.mechs.named(text) if models else index.require(text)
