"""The table of regiments, and the place within one."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from muster.character.choices.option import Option
from muster.character.choices.overview import benefits_of
from muster.character.choices.regiment import RegimentChoices, RegimentOption, best_drill
from muster.character.figures import explain_rating
from muster.rules.describe import describe_term
from muster.rules.dossiers import regiment_dossier
from muster.rules.schema import RATINGS
from muster.rules.terms import Sphere
from muster.session.editing import Editor
from muster.tui.shell import fields
from muster.tui.shell.fields import Dropdown
from muster.tui.shell.form import Form
from muster.tui.shell.page import AppContext
from muster.tui.shell.picker import fits
from muster.tui.views.choices import Act, Choice, heading
from muster.tui.views.ink import MUTED, Columns, TableColumn, Words, fixed, gauge, ink
from muster.tui.wizard.dossier import regiment_lines
from muster.tui.wizard.list_step import SearchStep
from muster.tui.wizard.step import ActButton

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

    def first_cursor(self) -> Hashable:
        return self.build.service.regiment or ""

    def choices(self) -> Iterator[Choice]:
        choices, search = RegimentChoices(self.build, self.rules), self.search.value
        corps = None
        for option in sorted(choices.regiments(), key=self._place):
            name = option.regiment
            if name is None and not search:
                about = fixed("Serve nowhere yet, as a masterless warrior or a civilian.")
                yield self.choice("", option, fixed(option.label), option.label, about)
            elif name and self._is_shown(name):
                dossier = regiment_dossier(name, self.rules)
                if dossier.corps != corps and not search:
                    corps = dossier.corps
                    yield heading(corps or "Others")
                about = partial(regiment_lines, name, self.rules)
                yield self.choice(name, option, partial(self._row, name), name, about)

    def _place(self, option: RegimentOption) -> tuple[bool, str]:
        """By corps; in a search, those found by name come first."""
        if search := self.search.value:
            return not fits(search, option.label), ""
        if option.regiment is None:
            return False, ""
        corps = regiment_dossier(option.regiment, self.rules).corps
        return not corps, corps

    def _is_shown(self, name: str) -> bool:
        regiment = self.rules.regiments[name]
        rating = [None, *RATINGS][self._rating.selection or 0]
        benefit = [None, *_BENEFITS][self._benefit.selection or 0]
        if rating not in (None, regiment.rating) or (benefit and benefit not in benefits_of(regiment)):
            return False
        if not self.search.value:
            return True
        dossier = regiment_dossier(name, self.rules)
        terms = (describe_term(term, self.rules) for term in (*regiment.terms, *regiment.pledge))
        return fits(self.search.value, " ".join([name, *regiment.aliases, dossier.known_for, dossier.place, *terms]))

    def _row(self, name: str, width: int) -> list[Content]:
        regiment = self.rules.regiments[name]
        quality = gauge(len(RATINGS) - RATINGS.index(regiment.rating), len(RATINGS))
        cells: list[Words] = [
            name,
            ink(f"{regiment.rating} ", "bold") + quality,
            regiment_dossier(name, self.rules).known_for,
            ink(", ".join(_BENEFITS[benefit] for benefit in benefits_of(regiment)), MUTED),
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
            field = fields.named(f"turn {turn}", f"Drill, turn {turn}", self.rules.index("skill"), skill)
            form.append(field.when(lambda values: values["drills"]))

        def submit(values: fields.Values) -> Act:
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
