"""The pledge, the course, what may follow a failed roll, and the Kensai Kami."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from muster.character.choices.failures import missed_kensai_kami
from muster.character.choices.option import Choices, Option
from muster.character.choices.service import regiments_open_to
from muster.character.model.build import Build, Service
from muster.character.model.problems import Problem
from muster.character.solver.feasibility import apply_to, buying_a_way_in, obstacle, up_to
from muster.rules.book import Rules
from muster.rules.course import Course
from muster.rules.schema.terms import NeedsSchool, Tour


@dataclass(eq=False)
class CourseOption(Option):
    course: Course


@dataclass(eq=False)
class PackageOption(Option):
    package: str | None
    """A race's own package; None for no school at all."""


@dataclass(eq=False)
class PledgeOption(Option):
    regiment: str | None


@lru_cache(maxsize=512)
def _remembered_obstacle(build_as_json: str, rules: Rules, tolerated: frozenset[tuple[str, str]]) -> Problem | None:
    """A choice replaces the last one, so the same courses are judged again after every key at this step."""
    return obstacle(Build.model_validate_json(build_as_json), rules, tolerated)


class SchoolChoices(Choices):
    STEP = "school"

    def _before_choosing(self) -> Build:
        return up_to(self.build.put("training", applications=()), self.rules, "attributes")

    def _obstacle(self, changed: Build) -> Problem | None:
        so_far = up_to(changed, self.rules, self.STEP).model_dump_json()
        return _remembered_obstacle(so_far, self.rules, frozenset(self._tolerated))

    def all(self) -> Iterator[Option]:
        yield from filter(None, [self.way_in(), *self.courses(), *self.packages(), self.tour(), *self.pledges()])

    def way_in(self) -> Option | None:
        """The advantage that gets a rejected applicant in all the same."""
        changed = buying_a_way_in(self.character)
        if changed is None:
            return None
        outcome = self._outcome(lambda: self.build.replace(advantages=changed.advantages))
        return Option(f"Get in with {changed.advantages[-1].name}", False, outcome)

    def courses(self) -> list[CourseOption]:
        schools = self.rules.schools_of(self.build.faction)
        return [self.course(course) for course in self.rules.open_courses if course.school_id in schools]

    def course(self, course: Course) -> CourseOption:
        def make() -> Build:
            return self.build.replace(training=apply_to(self.character, course).training.replace(no_school=False))

        selected = course is self.character.course and self.character.admission != "rejected"
        return CourseOption(str(course), selected, self._outcome(make), course)

    def packages(self) -> list[PackageOption]:
        build, rules = self.build, self.rules
        training = build.training

        def without_school(package: str | None) -> Build:
            return build.put("training", package=package, applications=(), cadre_tour=False, no_school=package is None)

        found = [
            PackageOption(package.name, training.package == key, self._outcome(partial(without_school, key)), key)
            for key, package in rules.packages.items()
            if package.race == build.race and not package.disabled
        ]
        make = partial(without_school, None)
        if self.so_far.terms_of(NeedsSchool):
            outcome = self._refused(make, f"The pledge to the {build.service.regiment} needs a school.")
        else:
            outcome = self._outcome(make)
        selected = training.package is None and not training.applications
        return [*found, PackageOption("No school", selected, outcome, None)]

    def tour(self) -> Option | None:
        """The option that switches the cadre tour on or off."""
        is_served = self.build.training.cadre_tour
        if self.character.admission == "rejected" or not (is_served or self.character.terms_of(Tour)):
            return None
        toggled = partial(self.build.put, "training", cadre_tour=not is_served)
        return Option("Cadre tour", is_served, self._always_open(toggled))

    def pledges(self) -> list[PledgeOption]:
        build, service = self.build, self.build.service
        unpledged = build.replace(service=Service(rating=service.rating)) if service.pledged else build
        takers = [name for name in regiments_open_to(build, self.rules) if self.rules.regiments[name].pledge]
        none = PledgeOption("No pledge", not service.pledged, self._always_open(lambda: unpledged), None)
        return [none, *map(self._pledge, takers)]

    def _pledge(self, name: str) -> PledgeOption:
        applications, service = self.build.training.applications, self.build.service

        def make() -> Build:
            changed = self.build.replace(service=Service(regiment=name, pledged=True, rating=service.rating))
            schools = [term.school for term in self.rules.regiments[name].pledge if isinstance(term, NeedsSchool)]
            if schools and not (applications and applications[-1].school in schools):
                return changed.put("training", package=None, applications=(), cadre_tour=False, no_school=False)
            return changed

        selected = service.pledged and service.regiment == name
        has_applied = len(applications) > 1 or any(application.dice for application in applications)
        if has_applied and not selected:
            return PledgeOption(name, False, self._refused(make, "A pledge is made before any entrance roll."), name)
        return PledgeOption(name, selected, self._outcome(make), name)


class KensaiChoices(Choices):
    STEP = "kensai-kami"
    REPLACES = True

    def all(self) -> Iterator[Option]:
        yield self.decline()
        yield self.attend()

    def decline(self) -> Option:
        make = partial(self.build.put, "training", kensai_kami=False)
        return Option("Do not attend", not self.build.training.kensai_kami, self._always_open(make))

    def attend(self) -> Option:
        make, selected = partial(self.build.put, "training", kensai_kami=True), self.build.training.kensai_kami
        if missed_kensai_kami(self.character) and not selected:
            cause = "The roll offered no place. That stands, unless your gamemaster allows another try."
            return Option("Take the place", False, self._refused(make, cause))
        return Option("Take the place", selected, self._outcome(make))
