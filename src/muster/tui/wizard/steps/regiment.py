"""The table of regiments, and the place within one."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from muster.character.choices.option import Option
from muster.character.choices.overview import benefits_of
from muster.character.choices.service import RegimentChoices, RegimentOption, best_drill
from muster.rules.prose.dossiers import regiment_dossier
from muster.rules.prose.terms import describe_term
from muster.rules.schema.base import RATINGS
from muster.rules.schema.terms import Sphere
from muster.search import search
from muster.session.editing import Editor
from muster.sheet.explanations import explain_rating
from muster.tui.kit import fields
from muster.tui.kit.choices import Choice, heading
from muster.tui.kit.controls import Dropdown
from muster.tui.kit.dialogs import ActButton
from muster.tui.kit.fields import Values
from muster.tui.kit.form import Form
from muster.tui.kit.page import AppContext
from muster.tui.kit.text import MUTED, Act, Columns, TableColumn, TextLine, fixed, gauge, styled
from muster.tui.wizard.dossier import regiment_lines
from muster.tui.wizard.list_step import SearchStep

_BENEFITS: dict[Sphere, str] = {
    "creation": "the start",
    "career": "a career",
    "rolls": "your rolls",
    "battle": "battle",
}
_SWITCHES: dict[str, Callable[[RegimentChoices], list[Option]]] = {
    "Battalion": RegimentChoices.battalions,
    "Company": RegimentChoices.companies,
    "Under the mentor": RegimentChoices.mentoring,
    "Gamemaster's rating": RegimentChoices.ratings,
}


class RegimentStep(SearchStep):
    STEP, TITLE = "regiment", "Regiment"
    IS_ONE_CHOICE = True
    QUESTION = "Where are you posted?"
    GUIDE = (
        "Joining costs nothing. A regiment's equipment rating, from A (best) to F, decides how good a 'Mech "
        "you can roll."
    )
    SEARCH = "Type to search"
    COLUMNS = Columns(
        TableColumn("Regiment"),
        TableColumn("'Mechs", 7),
        TableColumn("Known for", 25, needs=60),
        TableColumn("Has rules for", 24, needs=86),
    )

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._rating = Dropdown(["Any rating", *(f"Rating {rating}" for rating in RATINGS)])
        self._benefit = Dropdown(["Any rules", *(text.capitalize() for text in _BENEFITS.values())])

    def compose(self) -> ComposeResult:
        posting = ActButton("Posting…", self._edit_posting)
        yield Horizontal(self.search, self._rating, self._benefit, posting, classes="strip")
        yield from super().compose()

    def on_select_changed(self) -> None:
        self.update()

    def begin(self) -> Widget | None:
        self._rating.value = self._benefit.value = 0
        return super().begin()

    def taken(self) -> str:
        return self.build.service.regiment or "no regiment"

    def first_cursor(self) -> Hashable:
        return self.build.service.regiment or ""

    def choices(self) -> Iterator[Choice]:
        options, typed = RegimentChoices(self.build, self.rules).regiments(), self.search.value
        corps = None
        for option in search(typed, options, self._names, self._details) if typed else sorted(options, key=self._place):
            name = option.regiment
            if name is None and not typed:
                about = fixed("Serve nowhere yet, as a masterless warrior or a civilian.")
                yield self.choice("", option, fixed(option.label), option.label, about)
            elif name and self._is_shown(name):
                dossier = regiment_dossier(name, self.rules)
                if dossier.corps != corps and not typed:
                    corps = dossier.corps
                    yield heading(corps or "Others")
                about = partial(regiment_lines, name, self.rules)
                yield self.choice(name, option, partial(self._row, name), name, about)

    def _place(self, option: RegimentOption) -> tuple[bool, str]:
        """Sort by corps."""
        if option.regiment is None:
            return False, ""
        corps = regiment_dossier(option.regiment, self.rules).corps
        return not corps, corps

    def _is_shown(self, name: str) -> bool:
        regiment = self.rules.regiments[name]
        rating = [None, *RATINGS][self._rating.selection or 0]
        benefit = [None, *_BENEFITS][self._benefit.selection or 0]
        return rating in (None, regiment.rating) and benefit in (None, *benefits_of(regiment))

    def _names(self, option: RegimentOption) -> list[str]:
        return self.rules.regiments.names.spellings(option.label)

    def _details(self, option: RegimentOption) -> list[str]:
        if option.regiment is None:
            return []
        regiment, dossier = self.rules.regiments[option.regiment], regiment_dossier(option.regiment, self.rules)
        terms = (describe_term(term, self.rules) for term in (*regiment.terms, *regiment.pledge))
        return [dossier.known_for, dossier.place, *terms]

    def _row(self, name: str, width: int) -> list[Content]:
        regiment = self.rules.regiments[name]
        quality = gauge(len(RATINGS) - RATINGS.index(regiment.rating), len(RATINGS))
        cells: list[TextLine] = [
            name,
            styled(f"{regiment.rating} ", "bold") + quality,
            regiment_dossier(name, self.rules).known_for,
            styled(", ".join(_BENEFITS[benefit] for benefit in benefits_of(regiment)), MUTED),
        ]
        return self.COLUMNS.row(cells, width)

    def _edit_posting(self) -> None:
        choices, service = RegimentChoices(self.build, self.rules), self.build.service
        form = []
        for label, switch in _SWITCHES.items():
            if options := switch(choices):
                places = {option.label: place for place, option in enumerate(options)}
                chosen = next((place for place, option in enumerate(options) if option.selected), 0)
                form.append(fields.choice(label, label, places, chosen))
        turns = dict(enumerate(service.drill or best_drill(self.character), 1)) if choices.drills() else {}
        if turns:
            form.append(fields.switch("drills", "Join the drill", bool(service.drill)))
        for turn, skill in turns.items():
            field = fields.named(f"turn {turn}", f"Drill, turn {turn}", self.rules.skills.names, skill)
            form.append(field.when(lambda values: values["drills"]))

        def submit(values: Values) -> Act:
            build = self.build
            for label, switch in _SWITCHES.items():
                if label in values:
                    build = switch(RegimentChoices(build, self.rules))[values[label]].build
            if turns:
                skills = tuple(values[f"turn {turn}"] for turn in turns if values["drills"])
                build = RegimentChoices(build, self.rules).drill(skills).build
            return partial(self.change, build)

        about = f"Some of a regiment's rules hold only in one part of it. {explain_rating(self.character)}."
        self.context.show(Form(service.regiment or "No regiment", form, submit, about=about))
