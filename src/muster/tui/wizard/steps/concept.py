"""A name, and who to be."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, Label

from muster.character.choices.failures import RollStands
from muster.character.drafting.promises import shortfalls
from muster.character.model.build import Wishes
from muster.errors import InputError
from muster.rules.prose.dossiers import school_dossier
from muster.rules.schema.base import DEFAULT_FACTION, LONGEST_NAME
from muster.session.editing import Editor
from muster.text import clean_text
from muster.tui.kit.choices import Choice, gap
from muster.tui.kit.dialogs import ActButton, Answers, Question, reporting
from muster.tui.kit.page import AppContext
from muster.tui.kit.picker import Picker
from muster.tui.kit.text import (
    MUTED,
    Act,
    Columns,
    Painter,
    TableColumn,
    TextLine,
    bulleted,
    fixed,
    ruled,
    stacked,
    styled,
)
from muster.tui.views.machine import OUTLINE_WIDTH, silhouette
from muster.tui.wizard.dossier import course_lines, gains
from muster.tui.wizard.list_step import ListStep
from muster.tui.wizard.rolling import permission_question

_ANYONE = "Any MechWarrior"
_SETTING = (
    "It is the thirty-first century. The Draconis Combine is an empire of hundreds of stars, ruled by House Kurita "
    "in the manner of old Japan. Its samurai are MechWarriors: pilots of 'Mechs, walking war machines as tall as "
    "a house."
)
_COURSES = Columns(TableColumn("School"), TableColumn("Specialty"))


def _row(key: Hashable, title: str, choose: Act, about: Painter, chosen: bool | None = None) -> Choice:
    return Choice(key, lambda width: [styled(title).truncate(width, ellipsis=True)], choose, title, about, chosen)


class ConceptStep(ListStep):
    STEP, TITLE = "identity", "Concept"
    IS_ONE_CHOICE = True
    QUESTION = "Who do you want to be?"
    GUIDE = (
        "Type a name and pick a concept. Each step is filled in to suit it, and you change what you like. "
        "On any step, F1 explains the words."
    )
    BINDINGS = [
        Binding("ctrl+d", "suggest_name", "Suggest a name", priority=True, tooltip="Make up a name"),
        Binding("down", "to_list", show=False),
    ]

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._name_box = Input(
            placeholder="Type a name", compact=True, max_length=LONGEST_NAME, classes="search", select_on_focus=False
        )
        self._taken_in = ""
        self._is_typing = False

    def compose(self) -> ComposeResult:
        suggest = ActButton("Suggest a name", self.action_suggest_name)
        suggest.can_focus = False
        yield Horizontal(Label("Name"), self._name_box, suggest, classes="strip")
        yield from super().compose()

    def begin(self) -> Widget | None:
        super().begin()
        return self._name_box

    def first_cursor(self) -> Hashable:
        return next((choice.key for choice in self.choices() if choice.chosen), None)

    def update(self, cursor: Hashable = None) -> None:
        self._is_typing = False
        with self._name_box.prevent(Input.Changed):
            self._name_box.value = self._taken_in = self.build.name
        self._name_box.cursor_position = len(self.build.name)
        super().update(cursor)

    def commit(self) -> None:
        if self._name_box.value != self._taken_in:
            self._taken_in = self._name_box.value
            name = clean_text(self._taken_in, LONGEST_NAME)
            self.editor.change(self.build.replace(name=name), self.STEP, merge=self._is_typing)
            self._is_typing = True
            self.report()

    def on_input_changed(self) -> None:
        with reporting(self.app):
            try:
                self.commit()
            except InputError:
                self.update()
                raise

    def on_key(self, event: events.Key) -> None:
        """Send a letter to the name, which is all that it can be meant for."""
        if self.list.has_focus and event.is_printable and event.character and event.character.isalpha():
            event.stop()
            self.screen.set_focus(self._name_box)
            self._name_box.value += event.character
            self._name_box.cursor_position = len(self._name_box.value)

    def on_input_submitted(self) -> None:
        self.action_to_list()

    def action_to_list(self) -> None:
        self.screen.set_focus(self.list)

    def action_suggest_name(self) -> None:
        self.editor.reroll(["name"], self.context.dice)
        self.changed()

    def choices(self) -> Iterator[Choice]:
        name, wishes = self.editor.draft.wish_name, self.editor.draft.wishes
        about = "A pilot from whichever school suits. The plainest start."
        yield _row(_ANYONE, _ANYONE, partial(self._wish, "", Wishes()), partial(self._about, about, Wishes()), not name)
        yield from self._concepts(DEFAULT_FACTION)
        yield gap()
        is_own = bool(name) and name not in self.rules.concepts
        is_foreign = (wishes.faction or DEFAULT_FACTION) != DEFAULT_FACTION
        has_role = is_own and wishes.role is not None and not is_foreign
        others: list[tuple[str, bool, Act, str]] = [
            (
                "Any school and specialty…",
                is_own and not (is_foreign or has_role),
                self._pick_course,
                "Tank crew, infantry, a DropShip's pilot: any course at any school.",
            ),
            (
                "Someone who is no pilot…",
                has_role,
                partial(self._pick_role, DEFAULT_FACTION),
                "A technician, a doctor, a spy, a merchant, a gangster and more.",
            ),
            ("From outside the Combine…", is_foreign, self._pick_faction, "One of the Combine's enemies."),
        ]
        for title, is_chosen, pick, text in others:
            yield _row(title, f"{name}…" if is_chosen else title, pick, partial(self._about, text, Wishes()), is_chosen)

    def _concepts(self, faction: str) -> Iterator[Choice]:
        for title, concept in self.rules.concepts.items():
            if not concept.disabled and (concept.faction or DEFAULT_FACTION) == faction:
                wishes, is_chosen = Wishes.from_concept(concept), title == self.editor.draft.wish_name
                about = partial(self._about, concept.about, wishes)
                row = _row(title, title, partial(self._wish, title, wishes), about, is_chosen)
                yield self._with_subtitle(row, wishes) if self.is_tall and faction == DEFAULT_FACTION else row

    def _with_subtitle(self, row: Choice, wishes: Wishes) -> Choice:
        school, mos = self.rules.schools.get(wishes.school or ""), self.rules.mos.get(wishes.mos or "")
        parts = [wishes.race, mos and mos.name, school and school.label, "No school" if wishes.no_school else ""]
        subtitle = styled(" · ".join(part for part in parts if part), MUTED)
        return replace(row, paint=lambda width: [*row.paint(width), subtitle.truncate(width, ellipsis=True)], height=2)

    def _about(self, text: str, wishes: Wishes, width: int) -> list[TextLine]:
        blocks: list[list[TextLine]] = [[styled(text, "bold")]]
        if wishes.school and wishes.school in self.rules.schools:
            school = self.rules.schools[wishes.school]
            courses = (each for each in self.rules.open_courses if each.key[:2] == (wishes.school, wishes.mos))
            course = next(courses, None)
            offers = bulleted(gains(course.terms, self.rules), width) if course else []
            blocks.append([ruled(school.label, width), *offers, school_dossier(wishes.school, self.rules).place])
        if wanted := ", ".join([*filter(None, [wishes.master]), *wishes.skills, *wishes.advantages]):
            blocks.append([ruled("Aims for", width), wanted])
        if (wishes.faction or DEFAULT_FACTION) != DEFAULT_FACTION:
            return stacked(blocks)
        blocks.append([ruled("New here?", width), styled(_SETTING, MUTED)])
        if self.is_tall:
            blocks.append([line.pad_left(max(0, width - OUTLINE_WIDTH) // 2) for line in silhouette()])
        return stacked(blocks)

    def _wish(self, name: str, wishes: Wishes) -> None:
        def choose(*, from_scratch: bool = False, permit: bool = False) -> None:
            try:
                self.editor.choose_concept(name, wishes, from_scratch=from_scratch, permit=permit)
            except RollStands as refusal:
                allow = partial(choose, from_scratch=from_scratch, permit=True)
                self.context.show(permission_question(allow, refusal.cause))
            else:
                self.changed()
                self.go_on()

        self.commit()
        draft = self.editor.draft
        if (name, wishes) == (draft.wish_name, draft.wishes) and not shortfalls(self.character, wishes):
            self.go_on()
        elif draft.has_own_choices:
            text = (
                f"Start again as “{name or _ANYONE}”, or keep those of your choices that go with it? Either way the "
                "name and the dice stand, what changes is listed, and Undo takes it back."
            )
            answers: Answers = {
                "Start again": partial(choose, from_scratch=True),
                "Keep my choices": choose,
                "Back": None,
            }
            self.context.show(Question("A new concept", text, answers))
        else:
            choose()

    def take_and_go_on(self, choose: Act) -> None:
        """Taking a concept goes on by itself."""
        choose()

    def _pick_course(self) -> None:
        schools, rows = self.rules.schools_of(DEFAULT_FACTION), {}
        for course in self.rules.open_courses:
            name = f"{course.school.label}: {course.mos.name}"
            if course.school_id in schools and name not in rows:
                wish = partial(self._wish, name, Wishes(school=course.school_id, mos=course.mos_id))
                cells = [course.school.label, course.mos.name]
                about = partial(course_lines, course, self.rules)
                aliases = [
                    *self.rules.schools.names.spellings(course.school_id),
                    *self.rules.mos.names.spellings(course.mos_id),
                ]
                rows[name] = Choice(name, partial(_COURSES.row, cells), wish, name, about, aliases=aliases)
        self.context.show(Picker("A school and a specialty", rows.values(), _COURSES))

    def _roles(self, faction: str) -> Iterator[Choice]:
        for key in self.rules.roles.offered:
            role = self.rules.roles[key]
            if not role.is_open_to(faction, self.rules.faction(faction)):
                continue
            name = role.name if faction == DEFAULT_FACTION else f"{self.rules.faction(faction).name}: {role.name}"
            lines: list[TextLine] = [role.about, styled("Skills: ", MUTED) + ", ".join(role.skills)]
            wish = partial(self._wish, name, Wishes(faction=faction, role=key))
            yield replace(_row(key, role.name, wish, fixed(*lines)), aliases=self.rules.roles.names.spellings(key))

    def _pick_role(self, faction: str) -> None:
        self.context.show(Picker("What is your trade?", self._roles(faction)))

    def _pick_faction(self) -> None:
        def pick_calling(key: str) -> None:
            faction = self.rules.faction(key)
            wish = partial(self._wish, faction.name, Wishes(faction=key))
            warrior = _row("", "A warrior", wish, fixed(faction.about))
            self.context.show(
                Picker(f"{faction.name}: who are you?", [warrior, *self._concepts(key), *self._roles(key)])
            )

        factions = {key: self.rules.faction(key) for key in self.rules.factions.offered if key != DEFAULT_FACTION}
        rows = [_row(key, each.name, partial(pick_calling, key), fixed(each.about)) for key, each in factions.items()]
        rows = [replace(row, aliases=self.rules.factions.names.spellings(str(row.key))) for row in rows]
        self.context.show(Picker("Whom do you serve?", rows))
