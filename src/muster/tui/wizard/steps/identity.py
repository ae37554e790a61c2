from collections.abc import Iterator
from functools import partial

from muster.character.model.wishes import Wishes
from muster.rules.reference import course_lines
from muster.tui.dialogs import Picker
from muster.tui.screens.details import details_form
from muster.tui.widgets.rows import Row, heading
from muster.tui.wizard.step import WizardStep

_HOW = "Enter takes a wish and goes on. F5 then finishes the character for you, at any step."


class Identity(WizardStep):
    STEP, TITLE, SHORT = "identity", "Identity", "Who"
    GUIDE = "Type a name, and pick a wish if you like: the wizard proposes priorities and attributes that fit it."

    def rows(self) -> Iterator[Row]:
        wished = self.editor.draft.wish_name
        yield heading("Who do you want to be?")
        about = f"A MechWarrior from whichever school you choose, or Muster does.\n\n{_HOW}"
        yield Row("Any MechWarrior", "", partial(self._wish, "", Wishes()), about, not wished)
        for name, concept in self.rules.concepts.items():
            if not concept.disabled:
                act = partial(self._wish, name, Wishes.from_concept(concept))
                yield Row(name, "", act, f"{concept.about}\n\n{_HOW}", name == wished)
        is_own = bool(wished) and wished not in self.rules.concepts
        yield Row(wished if is_own else "Any school and MOS…", "", self._pick_course, _HOW, is_own, key="course")
        yield heading("Or first")
        yield Row("Suggest a name", act=self._suggest, detail="A name from one of the Combine's peoples.")
        yield Row("Callsign, rank, homeworld…", act=self._details, detail="These can wait for the last step.")

    def first_focus(self) -> str | None:
        return self.editor.draft.wish_name or None

    def _wish(self, name: str, wishes: Wishes) -> None:
        self.editor.wish(name, wishes)
        self.wizard.go_to(1)
        course = self.editor.character.course
        if wishes.school and not (course and course.school_id == wishes.school):
            self.app.tell("What you chose yourself stays, and it stands in the way: see the School step.", warning=True)

    def _pick_course(self) -> None:
        rows = []
        for course in {course.key[:2]: course for course in reversed(self.rules.open_courses)}.values():
            name = f"{course.school.label}: {course.mos.name}"
            act = partial(self._wish, name, Wishes(school=course.school_id, mos=course.mos_id))
            rows.append(Row(name, act=act, detail=partial(course_lines, course, self.rules)))
        self.app.push_screen(Picker("Wish for a school and MOS", reversed(rows)))

    def _suggest(self) -> None:
        self.editor.suggest_name(self.app.dice)
        self.wizard.changed()

    def _details(self) -> None:
        self.app.push_screen(details_form(self.build, self.rules, lambda edit: self.change(edit(self.build))))
