"""The pledge, the course, and what may follow a failed roll."""

from collections.abc import Iterator
from functools import partial

from muster.character.choices.option import Judge, Option, always_open
from muster.character.model.build import Build, Service
from muster.character.solver.feasibility import apply_to, buying_a_way_in
from muster.rules.course import Course
from muster.rules.terms import NeedsSchool, Tour


def school_options(judge: Judge) -> Iterator[Option]:
    build, rules, character = judge.build, judge.rules, judge.character
    training = build.training
    is_rejected = character.admission == "rejected"

    if way_in := buying_a_way_in(character):
        changed = build.but(advantages=way_in.advantages)
        yield judge.offer("way-in", None, f"Get in with {way_in.advantages[-1].name}", lambda: changed)

    def applied(course: Course) -> Build:
        return build.but(training=apply_to(character, course).training)

    for course in rules.open_courses:
        selected = course is character.course and not is_rejected
        yield judge.offer("course", course.key, str(course), partial(applied, course), selected=selected)

    def without_school(package: str | None) -> Build:
        return build.put("training", package=package, applications=(), cadre_tour=False)

    for name in rules.offered("package"):
        if rules.packages[name].race == build.race:
            make = partial(without_school, name)
            yield judge.offer("package", name, rules.packages[name].name, make, selected=training.package == name)
    closed = None
    if is_rejected or len(training.applications) > 1:
        closed = judge.refusal("One who has been turned down must train somewhere else.")
    elif judge.so_far.having(NeedsSchool):
        closed = judge.refusal(f"The pledge to the {build.service.regiment} needs a school.")
    selected = training.package is None and not training.applications
    yield judge.offer("package", None, "No school", partial(without_school, None), selected=selected, judged_by=closed)

    if character.having(Tour) or training.cadre_tour:
        toggled = partial(build.put, "training", cadre_tour=not training.cadre_tour)
        yield judge.offer("tour", None, "Cadre tour", toggled, selected=training.cadre_tour, judged_by=always_open)
    yield from _pledge_options(judge)


def _pledge_options(judge: Judge) -> Iterator[Option]:
    build, rules = judge.build, judge.rules
    applications, service = build.training.applications, build.service
    has_applied = len(applications) > 1 or any(application.dice for application in applications)

    def pledged(name: str) -> Build:
        changed = build.but(service=Service(regiment=name, pledged=True, rating=service.rating))
        schools = [term.school for term in rules.regiments[name].pledge if isinstance(term, NeedsSchool)]
        if schools and not (applications and applications[-1].school in schools):
            return changed.put("training", package=None, applications=(), cadre_tour=False)
        return changed

    unpledged = build.but(service=Service(rating=service.rating)) if service.pledged else build
    yield judge.offer(
        "pledge", None, "No pledge", lambda: unpledged, selected=not service.pledged, judged_by=always_open
    )
    for name in rules.offered("regiment"):
        if rules.regiments[name].pledge:
            selected = service.pledged and service.regiment == name
            too_late = (
                judge.refusal("A pledge is made before any entrance roll.") if has_applied and not selected else None
            )
            yield judge.offer("pledge", name, name, partial(pledged, name), selected=selected, judged_by=too_late)
