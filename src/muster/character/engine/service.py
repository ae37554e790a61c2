"""The regiment, the equipment rating, and the machine."""

from collections.abc import Iterator

from muster.character.model.character import Character
from muster.character.model.problems import Code
from muster.character.model.record import Posting
from muster.rules.machines.model import Machine, UnknownMachine
from muster.rules.schema.base import CHARACTERISTICS, RATINGS, WEIGHT_CLASSES, MachineKind, Rating, WeightClass
from muster.rules.schema.terms import ChooseMech, HeavierMech, NeedsSchool, OtherColumn, ServedWith, Tour
from muster.search import mentions
from muster.text import listed

MECH_PILOTING = "Piloting/BattleMech"
MECH_GUNNERY = "Gunnery/BattleMech"


def check_posting_names(character: Character) -> None:
    service = character.build.service
    if service.regiment:
        character.check_name(character.rules.regiments, service.regiment, "regiment", "service.regiment")
    for skill in service.drill:
        character.check_name(character.rules.skills, skill, "regiment", "service.drill")


def judge_regiment(character: Character) -> None:
    service = character.build.service
    check_posting_names(character)
    for code, cause, hint in posting_flaws(character, service):
        character.flag(code, "regiment", service.regiment or "", cause, hint)
    for origin, term in character.terms.get(NeedsSchool, ()):
        if not _graduated(character, term.school):
            cause = f"The pledge to the {origin} needs {character.rules.schools[term.school].name}."
            hint = "Apply there, or drop the pledge."
            character.flag(Code.PLEDGE_SCHOOL, "school", origin, cause, hint, pending=character.course is None)
    character.equipment_rating, character.rating_origin = equipment_rating(character)


def _graduated(character: Character, school: str) -> bool:
    return character.school_id == school and character.admission != "washed-out"


def posting_flaws(character: Character, posting: Posting) -> Iterator[tuple[Code, str, str]]:
    """The code, cause and hint of whatever keeps the character from serving so."""
    regiment = character.rules.regiments.get(posting.regiment or "")
    terms = regiment.terms if regiment else ()
    if regiment and posting.regiment not in character.rules.regiments_of(character.build.faction):
        cause = f"The {posting.regiment} do not serve {character.faction.label}."
        yield Code.FACTION_REGIMENT, cause, "Choose another, or none."
    for term in terms:
        if term.kind == "needs-school" and not _graduated(character, term.school):
            school = character.rules.schools[term.school].name
            yield Code.REGIMENT_SCHOOL, f"The {posting.regiment} take only graduates of {school}.", "Choose another."
    if posting.mentored and not (regiment and regiment.mentor):
        yield Code.REGIMENT_MENTOR, "This regiment has no mentor to serve under.", "Switch that off."
    if posting.drill and not (regiment and regiment.has_drill):
        yield Code.REGIMENT_DRILL, "This regiment has no drill.", "Remove the drill's skills."
    elif posting.drill and set(map(character.characteristic_of, posting.drill)) != set(CHARACTERISTICS):
        yield Code.REGIMENT_DRILL, "The drill needs four skills, one for each characteristic.", "Choose them again."


def equipment_rating(character: Character) -> tuple[Rating, str]:
    """The rating, and where it comes from."""
    rules, regiment = character.rules, character.posting.regiment
    if character.build.service.rating:
        return character.build.service.rating, "set by the gamemaster"
    if regiment and regiment in rules.regiments:
        return rules.regiments[regiment].rating, f"the {regiment}"
    if not character.faction.has_assignment_table:
        return rules.ratings.unattached, "the usual, as none is set"
    served = [term.regiment for _, term in character.terms_of(ServedWith)]
    served += [term.regiment for _, term in character.terms_of(Tour) if character.build.training.cadre_tour]
    if served:
        return rules.regiments[served[-1]].rating, f"last served with the {served[-1]}"
    lifts = [
        name
        for name, subject in rules.ratings.raised_by.items()
        if any(held.name == name and mentions(held.detail, subject) for held in character.advantages)
    ]
    unattached = rules.ratings.unattached
    if not lifts:
        return unattached, f"never served, so {unattached}"
    rating = RATINGS[max(0, RATINGS.index(unattached) - len(lifts))]
    return rating, f"never served, so {unattached}, raised by {listed(lifts, 'and')}"


def column_read(character: Character) -> Rating:
    return character.build.mech.column or character.equipment_rating


def may_read(character: Character, column: Rating) -> bool:
    """Whether the character's present posting may read a 'Mech roll in this column."""
    return column in (character.equipment_rating, *(term.column for _, term in character.terms_of(OtherColumn)))


def uses_assignment_table(character: Character) -> bool:
    """Whether a 'Mech for this character comes from the Field Manual's table."""
    return character.faction.has_assignment_table and not character.is_clan


def _weight_class_at(priority: int) -> WeightClass | None:
    """The weight class that a priority brings. Priority 0 brings none, and nothing is heavier than the last class."""
    return WEIGHT_CLASSES[min(priority, len(WEIGHT_CLASSES)) - 1] if priority else None


def judge_mech(character: Character) -> None:
    build = character.build
    if build.priorities.mech is not None:
        steps_up = sum(term.steps for _, term in character.terms_of(HeavierMech))
        character.weight_class = _weight_class_at(build.priorities.mech + steps_up)
    if not may_read(character, column_read(character)):
        cause = f"This posting may not read the 'Mech roll in column {build.mech.column}."
        character.flag(Code.MECH_COLUMN, "mech", "", cause, "Drop the column.")

    if character.weight_class and character.level(MECH_PILOTING) and uses_assignment_table(character):
        _assign_from_table(character, character.weight_class)
    else:
        name_freely(character, build.mech.design)


def name_freely(character: Character, design: str | None) -> None:
    machines = character.rules.machines
    if design is None:
        return
    machine = character.machine = machines[design]
    if design not in machines and (near := machines.names.nearest(design, 0.75)):
        character.advise(Code.MECH_UNKNOWN, "mech", design, f"{design!r} is printed as typed. Did you mean {near}?")
    elif machine.disabled:
        character.flag(Code.NAME_BANNED, "mech", design, f"The house rules ban the {design}.", "Choose another.")
    # A tank crew's typed "Scorpion" is no 'Mech, though some other faction has a 'Mech of that name.
    if machine.kind and character.mos and not (machine.is_home or is_trained_for(character, machine.kind)):
        character.machine = UnknownMachine(name=design)
    if machine.kind != "mech" and (lacking := skills_lacking(character, machine)):
        cause = f"The {design} needs {listed(lacking, 'and')}, which the character has not learnt."
        character.advise(Code.MECH_UNTRAINED, "mech", design, cause)


def skills_lacking(character: Character, machine: Machine) -> list[str]:
    """Those of the two skills that a machine takes on the map in which the character has no level."""
    mos = character.rules.mos_for(machine.kind) if machine.takes_the_field else None
    return [skill for skill in character.rules.chief_skills(mos, machine) if not character.level(skill)] if mos else []


def is_trained_for(character: Character, kind: MachineKind) -> bool:
    """Whether the character has a skill that a kind of machine takes. Any soldier may drive, so that is not enough."""
    mos = character.rules.mos_for(kind)
    return mos is None or bool(character.level(mos.gunnery) or (kind != "vehicle" and character.level(mos.piloting)))


def _assign_from_table(character: Character, weight_class: WeightClass) -> None:
    assignment, rules = character.build.mech, character.rules
    may_choose = any(all(map(character.has, term.advantages)) for _, term in character.terms_of(ChooseMech))
    character.mech_by = "choice" if may_choose else "table"
    if len(assignment.dice) == 2:
        column = rules.assignment_column(weight_class, column_read(character))
        character.machine = rules.machines[column[sum(assignment.dice) - 2]]
    design = assignment.design
    if design is None and character.mech is None:
        hint = "Choose a design, or roll 2D6." if may_choose else "Roll 2D6, or enter both dice."
        character.flag(Code.MECH_UNROLLED, "mech", "", "The 'Mech is not assigned yet.", hint, pending=True)
    if design is None or design == character.mech:
        return
    is_known = character.check_name(rules.machines, design, "mech", "mech.design")
    if not may_choose:
        rolled = f", which gave the {character.mech}" if character.mech else ""
        cause = f"This character's 'Mech comes from the table{rolled}, not by choice."
        character.flag(Code.MECH_CHOICE, "mech", design, cause, "Remove the design, and roll.")
    elif is_known and rules.machines[design].weight_class != weight_class:
        cause = f"The {design} is not of the {weight_class} weight class."
        character.flag(Code.MECH_WEIGHT, "mech", design, cause, "Choose another.")
    character.machine = rules.machines[design]
