"""Checks that the parts of a request for an NPC agree, and fills in what follows from them."""

from typing import Any

from muster.character.solver.tastes import MECHWARRIOR, unschooled_share
from muster.errors import MusterError
from muster.forces.requests import NpcRequest
from muster.rules.book import Rules
from muster.rules.issue import issue_odds
from muster.rules.schema.base import ARMS, DEFAULT_RACE, RATINGS
from muster.rules.schema.terms import NeedsSchool
from muster.rules.source import Table
from muster.text import listed


def validate_request(request: NpcRequest, rules: Rules) -> NpcRequest:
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
    if request.mos and request.mos not in (*taught, *learnt_in_the_field(request, rules)):
        cause = f"{_teacher(request, rules)} the {rules.mos[request.mos].name} MOS."
        raise MusterError(cause, f"Choose from {listed(taught)}.")
    if request.mos is None and MECHWARRIOR in taught:
        request = request.replace(mos=MECHWARRIOR)
    return request


def specialties(request: NpcRequest, rules: Rules) -> list[str]:
    """Those that are open to someone of the request's faction, race and school."""
    faction = rules.faction(request.faction)
    races = [request.race] if request.race else faction.races or [DEFAULT_RACE]
    packages = [rules.packages[name] for name in rules.packages.offered]
    found = [package.mos for package in packages if package.race in races and package.mos]
    if any(not rules.races[race].clan for race in races):
        schools = [school for school in rules.schools_of(request.faction) if request.school in (None, school)]
        found += [course.mos_id for course in rules.open_courses if course.school_id in schools]
        if unschooled_share(request.faction, rules) and not request.school:
            found.append(MECHWARRIOR)
    return list(dict.fromkeys(found))


def learnt_in_the_field(request: NpcRequest, rules: Rules) -> list[str]:
    """A faction crews every arm, even one for which it has no school or package, as the Clans do their tanks."""
    return (
        [] if request.school or request.race else [key for key in rules.mos.offered if rules.mos[key].machine in ARMS]
    )


def _check_bans(request: NpcRequest, rules: Rules) -> None:
    named: list[tuple[Table[Any], str | None]] = [
        (rules.factions, request.faction),
        (rules.races, request.race),
        (rules.regiments, request.regiment),
        (rules.schools, request.school),
        (rules.mos, request.mos),
        *([(rules.roles, request.role)] if request.role else []),
    ]
    for table, name in named:
        if name and not table.allows(name):
            raise MusterError(f"The house rules ban the {table.noun} {name}.", "Choose another.")


def _check_faction(request: NpcRequest, rules: Rules) -> None:
    faction, race = rules.faction(request.faction), request.race
    if request.regiment and request.regiment not in rules.regiments_of(request.faction):
        raise MusterError(f"The {request.regiment} do not serve {faction.label}.", "Leave out the regiment.")
    if request.school and request.school not in rules.schools_of(request.faction):
        cause = f"{rules.schools[request.school].label} is closed to those who serve {faction.label}."
        raise MusterError(cause, "Leave out the school.")
    if race and faction.races and race not in faction.races and not (request.role and race == DEFAULT_RACE):
        raise MusterError(f"A soldier of {faction.label} is of the race {listed(faction.races)}.", "Choose that.")
    if race and request.school and rules.races[race].clan:
        raise MusterError("The Clan races attend no school.", "Leave out the school.")


def _check_role(request: NpcRequest, key: str, rules: Rules) -> None:
    role, faction = rules.roles[key], rules.faction(request.faction)
    if not role.is_open_to(request.faction, faction):
        others = listed(name for name in rules.roles.offered if rules.roles[name].is_open_to(request.faction, faction))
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
            request = request.replace(school=term.school)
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
    if design not in rules.machines and request.exact:
        return request
    machine = rules.machines.require(design)
    if machine.disabled:
        raise MusterError(f"The house rules ban the {design}.", "Choose another.")
    if machine.weight_class:
        if request.weight_class not in (None, machine.weight_class):
            cause = f"The {design} is of the {machine.weight_class} class, not {request.weight_class}."
            raise MusterError(cause, "Leave out the weight, or choose another design.")
        request = request.replace(weight_class=machine.weight_class)
    needed = [name for name, mos in rules.mos.items() if mos.machine == machine.kind]
    able = [name for name in (*specialties(request, rules), *learnt_in_the_field(request, rules)) if name in needed]
    if not able or request.mos not in (None, *able):
        cause = f"The {design} needs the {listed(rules.mos[name].name for name in needed)} MOS."
        raise MusterError(cause, "Choose a school and MOS that train for it, or another machine.")
    return request.replace(mos=request.mos or able[0])


def pick_design(text: str, request: NpcRequest, rules: Rules) -> str:
    """Resolve a machine's name. Of a chassis' models in that year, pick the one that the faction issues most often."""

    faction, mos = request.faction, rules.mos.get(request.mos or "")

    def suitable(designs: list[str]) -> list[str]:
        machines = (rules.machines[name] for name in designs)
        return [each.name for each in machines if not each.disabled and (mos is None or mos.machine == each.kind)]

    def issues(design: str) -> float:
        machine = rules.machines[design]
        if machine.kind is None or machine.kind == "ship":
            return 0
        columns = (
            issue_odds(rules, faction, machine.kind, weight_class=machine.weight_class, rating=each) for each in RATINGS
        )
        return sum(odds.get(design, 0) for odds in columns)

    names = rules.machines.names
    models = [] if names.exact(text) else suitable(names.models_of(text)) or suitable(names.vehicles_called(text))
    models = rules.machines.in_service(models, request.year) or models
    # Of those that it never issues, the oldest is the plain model, and no hero's one of a kind.
    commonest = max(models, key=lambda each: (issues(each), -rules.machines[each].year), default=None)
    if commonest and (issues(commonest) or names.find(text) not in models):
        return commonest
    return names.require(text)
