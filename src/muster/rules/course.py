"""A course: one school's MOS with one package, its lists and terms gathered in one place."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from muster.rules.schema.creation import Entrance, Mos, Package, School, Skill, SkillList
from muster.rules.schema.terms import SchoolTerm


@dataclass(frozen=True)
class Curriculum:
    required: tuple[tuple[str, ...], ...]
    electives: tuple[str, ...]

    @cached_property
    def skills(self) -> tuple[str, ...]:
        return (*(skill for group in self.required for skill in group), *self.electives)


@dataclass(frozen=True, eq=False)
class Course:
    school_id: str
    mos_id: str
    package_id: str
    school: School
    mos: Mos
    package: Package
    skill_rule: Callable[[str], Skill | None]

    @property
    def key(self) -> tuple[str, str, str]:
        return self.school_id, self.mos_id, self.package_id

    @property
    def packages(self) -> tuple[str, ...]:
        return self.school.mos[self.mos_id].packages or self.school.packages

    @property
    def banned(self) -> bool:
        return any(part.disabled for part in (self.school, self.school.mos[self.mos_id], self.mos, self.package))

    @property
    def offered(self) -> bool:
        return self.package_id in self.packages and not self.banned

    @cached_property
    def entrance(self) -> Entrance | None:
        return self.school.mos[self.mos_id].entrance or self.school.entrance

    @cached_property
    def terms(self) -> tuple[SchoolTerm, ...]:
        return (*self.school.terms, *self.school.mos[self.mos_id].terms)

    @cached_property
    def curriculum(self) -> Curriculum:
        extras = [extra for extra in self.school.extras if self.package_id in (extra.packages or [self.package_id])]
        return self._gather([self.school.mos[self.mos_id], *extras])

    @cached_property
    def washout_curriculum(self) -> Curriculum:
        return self._gather([self.entrance.washout] if self.entrance and self.entrance.washout else [])

    def _gather(self, lists: Sequence[SkillList]) -> Curriculum:
        """A banned skill drops out of every list."""

        def allowed(skills: Sequence[str]) -> tuple[str, ...]:
            return tuple(skill for skill in skills if (rule := self.skill_rule(skill)) and not rule.disabled)

        required = tuple(dict.fromkeys(kept for each in lists for group in each.required if (kept := allowed(group))))
        taken = {skill for group in required for skill in group}
        electives = (skill for each in lists for skill in allowed(each.electives) if skill not in taken)
        return Curriculum(required, tuple(dict.fromkeys(electives)))

    def __str__(self) -> str:
        return f"{self.school.label}, {self.mos.name}, {self.package.name}"


def all_courses(
    schools: Mapping[str, School],
    specialties: Mapping[str, Mos],
    packages: Mapping[str, Package],
    skill_rule: Callable[[str], Skill | None],
) -> dict[tuple[str, str, str], Course]:
    return {
        (school_id, mos_id, package_id): Course(
            school_id, mos_id, package_id, school, specialties[mos_id], package, skill_rule
        )
        for school_id, school in schools.items()
        for mos_id in school.mos
        for package_id, package in packages.items()
    }
