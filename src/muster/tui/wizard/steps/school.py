"""The table of schools, and the entrance roll."""

from collections.abc import Hashable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from muster.character.choices.failures import standing_failures
from muster.character.choices.option import Option
from muster.character.choices.overview import SchoolOverview, school_overviews
from muster.character.choices.school import PackageOption, SchoolChoices
from muster.character.engine.figures import schooling
from muster.character.engine.rolls import DueRoll
from muster.dice import percent
from muster.rules.prose.dossiers import school_dossier
from muster.rules.prose.terms import describe_failure, describe_term
from muster.rules.schema.terms import Tour
from muster.session.editing import Editor
from muster.text import counted
from muster.tui.kit.choices import Choice, Refusal
from muster.tui.kit.dialogs import ActButton, Answers, Question
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Canvas
from muster.tui.kit.picker import Picker, refusal_question
from muster.tui.kit.text import (
    GOOD,
    MUTED,
    WARNING,
    Columns,
    TableColumn,
    TextLine,
    fixed,
    labelled,
    meter,
    spread,
    styled,
)
from muster.tui.wizard.dossier import SchoolComparison, course_lines, gist, regiment_lines, school_lines
from muster.tui.wizard.list_step import ListStep
from muster.tui.wizard.rolling import RollEvent, Stakes, Verdict, permission_question
from muster.tui.wizard.step import offer_roll

_COURSES = Columns(TableColumn("Specialty"), TableColumn("Package"), TableColumn("Skill points", 12, right=True))
_PLEDGE = (
    "A pledge is made before you apply, and fixes your regiment. In return it opens doors, or adds to your training."
)
_STANDINGS = {
    "admitted": styled("admitted", GOOD),
    "washed-out": styled("washed out", WARNING),
    "rejected": styled("turned down", WARNING),
}


class SchoolStep(ListStep):
    STEP, TITLE = "school", "School"
    IS_ONE_CHOICE = True
    QUESTION = "Where do you train?"
    GUIDE = (
        "A school sells you a package of skills, for skill points. The best can turn you down, and the dice stand. "
        "F1 explains a tour and a pledge."
    )
    COLUMNS = Columns(
        TableColumn("School", 20),
        TableColumn("", 5, needs=80),
        TableColumn("Odds", 6, right=True),
        TableColumn("Package", 19, needs=90),
        TableColumn("Cost", 5, right=True),
        TableColumn("Gives", needs=50),
    )
    BINDINGS = [
        Binding("r", "roll", "Roll", tooltip="Make the entrance roll, or look at it again"),
        Binding("c", "compare", "Compare", tooltip="Schools side by side"),
        Binding("t", "toggle_tour", "Tour", show=False, tooltip="Serve a cadre tour after school, or not"),
        Binding("p", "pledge", "Pledge", show=False, tooltip=_PLEDGE),
    ]

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._application = Canvas()
        self._roll = ActButton("Roll", self.action_roll)
        self._tour = ActButton("Tour", self.action_toggle_tour)
        self._pledge = ActButton("Pledge", self.action_pledge)
        self._pledge.tooltip = _PLEDGE
        self._compare = ActButton("Compare", self.action_compare)
        self._choices = SchoolChoices(self.build, self.rules)
        self._held = ""
        self._schools: list[SchoolOverview] = []

    def compose(self) -> ComposeResult:
        yield Horizontal(self._application, self._roll, self._tour, self._pledge, self._compare, classes="strip")
        yield from super().compose()

    @property
    def _is_rejected(self) -> bool:
        return self.character.admission == "rejected"

    def hint(self) -> str:
        if self._is_rejected:
            return "Choose a school marked ○, or let Next find you one."
        return self.GUIDE

    def _best_left(self) -> str | None:
        """The first that teaches the same specialty and is still open."""
        for overview in school_overviews(SchoolChoices(self.build, self.rules)):
            if not overview.likeliest.reason and overview.likeliest.course.mos is self.character.mos:
                return overview.key
        return None

    def first_cursor(self) -> Hashable:
        course = self.character.course
        if self._is_rejected:
            return self._best_left()
        return course.school_id if course else (self.build.training.package,)

    def update(self, cursor: Hashable = None) -> None:
        self._choices = SchoolChoices(self.build, self.rules)
        self._schools = sorted(school_overviews(self._choices), key=lambda overview: overview.school.label)
        super().update(cursor)
        due, course = self.editor.due_roll("school"), self.character.course
        tour = None if self._is_rejected else self._choices.tour()
        held = f"{course.mos.name}, {course.package.name}" if course else ""
        if held != self._held:
            self._held, self.table.border_subtitle = held, Content(held)
        self._application.paint(self._standing)
        if due is None:
            self._roll.offer("Reapply…", shown=standing_failures(self.character))
        else:
            offer_roll(self._roll, "Roll to enter", due)
        self._tour.offer("Tour ✓" if tour and tour.selected else "Tour ✗", shown=tour)
        self._tour.tooltip = Content(" ".join(describe_term(t, self.rules) for _, t in self.character.terms_of(Tour)))
        can_pledge = len(self._choices.pledges()) > 1
        self._pledge.offer("Pledged" if self.build.service.pledged else "Pledge", shown=can_pledge)
        self._compare.display = len(self._schools) > 1

    def _standing(self, width: int) -> list[TextLine]:
        character, course = self.character, self.character.course
        line = styled(schooling(character), "bold")
        if course:
            standing = _STANDINGS.get(character.admission or "") if character.entrance_target else None
            line = Content(": ").join(filter(None, [styled(course.school.label, "bold"), standing]))
        return [line.truncate(width, ellipsis=True)]

    def choices(self) -> Iterator[Choice]:
        schools = [self._school(overview) for overview in self._schools]
        packages = [self._package(option) for option in self._choices.packages()]
        yield from [*packages, *schools] if self.character.is_clan else [*schools, *packages]

    def _school(self, overview: SchoolOverview) -> Choice:
        def paint(width: int) -> list[Content]:
            course = overview.likeliest.course
            gives = ", ".join(filter(None, map(gist, course.terms)))
            name = school_dossier(overview.key, self.rules).label or overview.school.label
            bar: TextLine = ""
            odds: TextLine = styled("100%", MUTED)
            if overview.chance is not None and course.entrance:
                bar, odds = meter(overview.chance, 5), percent(overview.chance)
            costs = sorted({option.course.package.cost for option in overview.courses})
            cost = f"{min(costs)}–{max(costs)}" if len(costs) > 1 else str(min(costs))
            package = course.package.name if len(costs) == 1 or overview.selected else f"a choice of {len(costs)}"
            cells = [name, bar, odds, package, cost, styled(gives, MUTED)]
            return self.COLUMNS.row(cells, width)

        return Choice(
            overview.key,
            paint,
            partial(self._pick_course, overview),
            overview.school.name,
            partial(school_lines, overview, self.rules),
            chosen=overview.selected,
            is_closed=lambda: overview.likeliest.reason,
            refusal=lambda: self.refusal_of(overview.likeliest),
        )

    def _package(self, option: PackageOption) -> Choice:
        package = self.rules.packages.get(option.package or "")
        about, cost = "Buy every skill singly, as a technician, a merchant or a gangster does.", ""
        if package:
            skills = ", ".join(f"{skill} {level}" for skill, level in package.skills.items())
            about, cost = f"For {package.cost} skill points: {skills}.", str(package.cost)

        def paint(width: int) -> list[Content]:
            return [spread(option.label, cost, min(width, 33))]

        return self.choice((option.package,), option, paint, option.label, fixed(about))

    def take(self, option: Option, cursor: Hashable = None) -> None:
        if option.reason and not option.mend and standing_failures(self.character):
            answers: Answers = {"Another try…": self._ask_to_start_again, "OK": None}
            self.context.show(Question("That is closed to you", option.reason, answers, default="OK"))
        else:
            super().take(option, cursor)

    def _pick_course(self, overview: SchoolOverview) -> None:
        likeliest = overview.likeliest
        if len(overview.courses) == 1 or (likeliest.reason and not likeliest.mend):
            self.take(likeliest)
            return
        rows = []
        for option in sorted(overview.courses, key=lambda each: list(overview.school.mos).index(each.course.mos_id)):
            course = option.course
            paint = partial(_COURSES.row, [course.mos.name, course.package.name, str(course.package.cost)])
            title = f"{course.mos.name}, {course.package.name}"
            about, aliases = partial(course_lines, course, self.rules), self.rules.mos.names.spellings(course.mos_id)
            rows.append(self.choice(course.key, option, paint, title, about, aliases=aliases))
        title = f"{overview.school.name}: what will you study?"
        self.context.show(Picker(title, rows, _COURSES, overview.likeliest.course.key))

    def action_toggle_tour(self) -> None:
        if tour := self._choices.tour():
            self.take(tour)

    def action_compare(self) -> None:
        keys = [overview.key for overview in self._schools]
        pointed = self.list.current.key if self.list.current else None
        first = next((place for place, key in enumerate(keys) if key == pointed), 0)
        if len(keys) > 1:
            count = 3 if self.screen.has_class("-wide") else 2
            self.context.show(SchoolComparison(self._schools, first, count, self.rules))

    def action_pledge(self) -> None:
        rows = []
        for option in self._choices.pledges():
            about = partial(regiment_lines, option.regiment, self.rules) if option.regiment else fixed(_PLEDGE)
            rows.append(self.choice(option.label, option, fixed(option.label), option.label, about))
        self.context.show(Picker("Pledge to a regiment", rows, cursor=self.build.service.regiment))

    # The entrance roll

    def holds_up_next(self) -> bool:
        due = self.editor.due_roll("school")
        if not self._is_rejected and super().holds_up_next():
            return True
        if due and not due.faces:
            self.action_roll()
            return True
        return False

    def _out_of_reach(self) -> Refusal | None:
        """Why the chosen course is closed, if an earlier step has closed it since."""
        course = self.character.course
        return self.refusal_of(self._choices.course(course)) if course else None

    def action_roll(self) -> None:
        due = self.editor.due_roll("school")
        if due and not due.faces and (refusal := self._out_of_reach()):
            self.context.show(refusal_question(refusal))
        elif due:
            self.context.show(RollEvent(self.context, self.editor, "school", self._stakes, self._verdict, self.changed))
        elif standing_failures(self.character):
            self._ask_to_start_again()
        else:
            self.context.tell("No entrance roll is needed.")

    def _ask_to_start_again(self) -> None:
        def start_again() -> None:
            self.editor.start_applications_again()
            self.changed()

        self.context.show(permission_question(start_again))

    def _spoils(self) -> str:
        course = self.character.course
        assert course and course.entrance
        fee = course.entrance.advantage_points
        gives = ", ".join(filter(None, map(gist, course.terms)))
        parts = [fee and f"It costs {counted(fee, 'advantage point')}.", gives and f"You gain {gives}."]
        return " ".join(part for part in parts if part) or "You train as you asked."

    def _stakes(self, due: DueRoll) -> Stakes:
        course = self.character.course
        assert course and course.entrance
        lines: list[TextLine] = [
            Content.assemble(("Your chance ", MUTED), meter(due.chance, 20), (f" {percent(due.chance)}", "bold")),
            "",
            labelled("If it succeeds:", self._spoils()),
            labelled("If it fails,", f"{describe_failure(course.entrance, self.rules)}."),
            "",
            styled("The dice stand: only your gamemaster can allow another try.", MUTED),
        ]
        return Stakes(f"{course.entrance.save.title()} save: you need {due.target}", lines)

    def _verdict(self, due: DueRoll) -> Verdict:
        character, course = self.character, self.character.course
        assert course and course.entrance
        dossier = school_dossier(course.school_id, self.rules)
        onward: Answers = {"Next ›": self.go_on, "Stay here": None}
        if character.admission == "admitted":
            by = f" for your {course.entrance.admitted_anyway_with}" if character.entrance_failed else ""
            return Verdict(
                styled(f"ADMITTED{by}", f"bold {GOOD}"), [styled(dossier.yes, "italic"), "", self._spoils()], onward
            )
        lines: list[TextLine] = [
            styled(dossier.no, "italic"),
            "",
            f"So {describe_failure(course.entrance, self.rules)}.",
        ]
        if character.admission == "washed-out":
            return Verdict(styled("WASHED OUT", f"bold {WARNING}"), lines, onward)
        answers: Answers = {"Choose again": lambda: self.changed(self._best_left())}
        if way_in := SchoolChoices(self.build, self.rules).way_in():
            answers[way_in.label] = partial(self.take, way_in)
        return Verdict(styled("TURNED DOWN", f"bold {WARNING}"), lines, answers)
