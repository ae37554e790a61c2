"""The regiment and its switches, and the machine."""

from collections.abc import Iterator
from functools import partial

from muster.character.choices.option import Judge, Option, always_open
from muster.character.evaluation.service import MECH_PILOTING
from muster.character.model.build import Build, Service
from muster.character.model.character import Character
from muster.rules.describe import ordinal
from muster.rules.schema import CHARACTERISTICS, RATINGS
from muster.rules.terms import OtherColumn


def best_drill(character: Character) -> tuple[str, ...]:
    """The character's highest skill under each characteristic."""
    skills = sorted({*character.levels, *character.rules.offered("skill")}, key=lambda s: (-character.level(s), s))
    return tuple(
        next(skill for skill in skills if character.characteristic_of(skill) == name) for name in CHARACTERISTICS
    )


def regiment_options(judge: Judge) -> Iterator[Option]:
    build, rules, service = judge.build, judge.rules, judge.build.service

    def joined(name: str | None) -> Build:
        if name == service.regiment:
            return build
        return build.but(service=Service(regiment=name, rating=service.rating)).put("mech", column=None)

    fixed = judge.refusal(f"The pledge to the {service.regiment} fixes the regiment.") if service.pledged else None
    for name in (None, *rules.offered("regiment")):
        selected = name == service.regiment
        make = partial(joined, name)
        yield judge.offer(
            "regiment", name, name or "No regiment", make, selected=selected, judged_by=None if selected else fixed
        )

    def setting(key: str, value: object, label: str) -> Option:
        make = partial(build.put, "service", **{key: value})
        return judge.offer(key, value, label, make, selected=getattr(service, key) == value, judged_by=always_open)

    yield from (setting("rating", rating, rating or "By the rules") for rating in (None, *RATINGS))
    regiment = rules.regiments.get(service.regiment or "")
    if regiment is None:
        return
    for key in ("battalion", "company"):
        yield from (setting(key, number, ordinal(number) if number else "Any") for number in (None, 1, 2, 3))
    if any(term.mentor for term in regiment.terms):
        yield from (setting("mentored", value, "Yes" if value else "No") for value in (False, True))
    if any(term.kind == "drill" for term in regiment.terms):
        yield setting("drill", (), "None")
        drill = service.drill if len(service.drill) == len(CHARACTERISTICS) else best_drill(judge.character)
        yield setting("drill", drill, ", ".join(drill))


def mech_options(judge: Judge) -> Iterator[Option]:
    build, rules, character = judge.build, judge.rules, judge.character
    others = [term.column for _, term in character.having(OtherColumn)]
    for column in (None, *others) if others or build.mech.column else ():
        label = f"Column {column or character.equipment_rating}"
        yield judge.offer(
            "column", column, label, partial(build.put, "mech", column=column), selected=build.mech.column == column
        )

    designs = [name for name in rules.offered("'Mech") if rules.mechs[name].weight_class == character.weight_class]
    if character.mech_by == "free":
        crafts = [*(rules.suits if character.level("Piloting/Battlesuit") else ())]
        crafts += rules.ships if character.level("Piloting/Spacecraft") else ()
        designs = [name for name in crafts if (craft := rules.machine(name)) and not craft.disabled] + designs
    elif character.mech_by == "table":
        designs = []
    will_pilot = character.curriculum is not None and MECH_PILOTING in character.curriculum.skills
    unsettled = will_pilot and any(problem.pending and problem.step == "skills" for problem in character.problems)
    too_soon = judge.refusal("Settle the skills first: a 'Mech pilot's machine comes from the table.")
    for design in (None, *designs):
        label = design or ("No machine" if character.mech_by == "free" else "By the table")
        make, selected = partial(build.put, "mech", design=design), build.mech.design == design
        closed = too_soon if design and unsettled and character.mech_by == "free" else None
        yield judge.offer("design", design, label, make, selected=selected, judged_by=closed)
