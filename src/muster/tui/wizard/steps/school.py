from collections.abc import Hashable, Iterator
from functools import partial

from muster.character.choices.option import Option
from muster.character.choices.rolls import due_roll, entrance_odds
from muster.character.model.build import Training
from muster.dice import percent
from muster.forces.request import MECHWARRIOR
from muster.rules.course import Course
from muster.rules.describe import describe_entrance, describe_failure, describe_term
from muster.rules.reference import course_lines, regiment_lines
from muster.rules.terms import Tour
from muster.tui.dialogs import Ask, Picker
from muster.tui.screens.compare import Compare
from muster.tui.widgets.rows import OPEN, Gate, Lines, Row, heading
from muster.tui.wizard.rolling import roll_rows
from muster.tui.wizard.step import WizardStep

_PLEDGE = (
    "A pledge is made before you apply, and fixes your regiment. In return it opens doors, or adds to your training."
)


class School(WizardStep):
    STEP = "school"
    TITLE = "School"
    GUIDE = "Choose a school and a specialty (MOS). It sells you a package of skills; the best want an entrance roll."

    def rows(self) -> Iterator[Row]:
        yield from self._application()
        if self.character.is_clan:
            yield from [heading("Clan training"), *self._packages(), *self._schools()]
        else:
            yield from [*self._schools(), *self._packages()]
        yield heading("Before you apply")
        yield Row("Compare schools side by side…", act=self._compare, detail="Entrance, packages and what each gives.")
        service = self.build.service
        yield Row("Pledge to a regiment…", service.regiment or "" if service.pledged else "none", self._pledge, _PLEDGE)
        if len(self.build.training.applications) > 1 or self.character.entrance_failed:
            yield Row("Start the applications again…", act=self._restart, detail="With your gamemaster's leave.")

    def _schools(self) -> Iterator[Row]:
        is_rejected = self.character.admission == "rejected"
        yield heading("Apply somewhere else" if is_rejected else "Schools", "and your chance of getting in")
        odds = {course.school_id: chance for course, _, chance in entrance_odds(self.character)}
        by_school: dict[str, dict[Course, Option]] = {}
        for course, option in zip(self.rules.open_courses, self.options("course"), strict=True):
            by_school.setdefault(course.school_id, {})[course] = option
        for key, courses in by_school.items():
            school = self.rules.schools[key]
            value = (
                percent(odds[key]) + ", one MOS" * (not school.entrance)
                if key in odds
                else "no roll" * (not self.character.is_clan)
            )
            chosen = any(option.selected for option in courses.values())
            act, detail = partial(self._pick_course, key, courses), partial(self._school_lines, key)
            yield Row(school.label, value, act, detail, chosen, gate=self._any_of(courses), key=key)

    def _packages(self) -> Iterator[Row]:
        for option in self.options("package"):
            package = self.rules.packages.get(str(option.value))
            about = "Buy every skill singly: a technician, a merchant, a yakuza."
            if package:
                about = f"{package.cost} skill points: {', '.join(f'{s} {n}' for s, n in package.skills.items())}."
            row = self.row(option, detail=about, focus="next")
            row.act = row.act if package else partial(self._no_school, option)
            yield row

    def first_focus(self) -> Hashable:
        return "roll"

    def _application(self) -> Iterator[Row]:
        character, course = self.character, self.character.course
        if course is None:
            return
        yield heading(course.school.label, course.mos.name)
        # An earlier step may have put the course out of reach since it was chosen.
        gate = next((self.gate(option, "roll") for option in self.options("course") if option.selected), OPEN)
        if (call := due_roll(character, "school")) and course.entrance:
            entrance = course.entrance
            odds = f"{entrance.save.title()} save, {call.target}+ on the {call.throw}: {percent(call.chance)}."
            failure = describe_failure(entrance, self.rules)
            outcomes = {"admitted": "admitted", "washed-out": "washed out", "rejected": "turned down"}
            outcome = outcomes.get(character.admission or "", f"{call.target}+, {percent(call.chance)}")
            if character.entrance_failed and character.admission == "admitted":
                outcome = f"in by {entrance.admitted_anyway_with}"
            fate = f"It failed, so {failure}." if character.entrance_failed else f"If it fails, {failure}."
            yield from roll_rows(self, call, outcome, lambda: [odds, fate], gate)
        else:
            yield Row(
                "Admitted, with no roll",
                gate=gate,
                detail=partial(course_lines, course, self.rules),
                key="roll",
                style="bold",
            )
        for option in self.options("way-in"):
            yield self.row(
                option, detail="It costs advantage points, and the failed roll no longer matters.", focus="rolled"
            )
        tours = [describe_term(term, self.rules) for _, term in character.having(Tour)]
        for option in self.options("tour"):
            yield self.row(option, "Serve a cadre tour", detail=" ".join(tours) or "This school has none: drop it.")

    def _any_of(self, courses: dict[Course, Option]) -> Gate:
        """A school is closed when all its courses are. The reason given is that of the likeliest."""
        kept = self.build.training.package if self.character.admission == "rejected" else None
        usual = courses[
            min(courses, key=lambda each: (kept not in (None, each.package_id), each.mos_id != MECHWARRIOR))
        ]

        def reason() -> str:
            return f"{usual.label}: {usual.reason}" if all(option.reason for option in courses.values()) else ""

        return Gate(reason, self.gate(usual, "roll").remedy)

    def _school_lines(self, key: str) -> Lines:
        school, rules = self.rules.schools[key], self.rules
        return [
            school.about,
            f"Entrance: {describe_entrance(school.entrance, rules)}" if school.entrance else "",
            " ".join(describe_term(term, rules) for term in school.terms),
            f"Teaches: {', '.join(rules.mos[mos].name for mos in school.mos)}.",
        ]

    def _pick_course(self, key: str, courses: dict[Course, Option]) -> None:
        if len(courses) == 1:
            self.change(next(iter(courses.values())).build, "roll")
            return
        rows = []
        for course, option in courses.items():
            package, detail = (
                f"{course.package.name}, {course.package.cost} points",
                partial(course_lines, course, self.rules),
            )
            rows.append(self.row(option, course.mos.name, package, detail, "roll"))
        self.app.push_screen(Picker(f"{self.rules.schools[key].name}: MOS and package", rows))

    def _no_school(self, option: Option) -> None:
        self.editor.go_without_school(option.build)
        self.wizard.changed("next")

    def _compare(self) -> None:
        self.app.push_screen(Compare(self.character))

    def _pledge(self) -> None:
        rows = []
        for option in self.options("pledge"):
            regiment = self.rules.regiments.get(str(option.value))
            rows.append(self.row(option, detail=partial(regiment_lines, regiment, self.rules) if regiment else _PLEDGE))
        self.app.push_screen(Picker("Pledge to a regiment", rows))

    def _restart(self) -> None:
        text = "By the rules a rejection stands, so ask your gamemaster. The rolls stay on the service record."
        fresh = self.build.but(training=Training())
        self.app.push_screen(Ask("Start again?", text, {"Start again": partial(self.change, fresh), "Back": None}))
