from collections.abc import Hashable, Iterator
from functools import partial

from muster.character.choices.service import best_drill
from muster.character.figures import explain_rating
from muster.rules import terms
from muster.rules.models import Regiment as RegimentRule
from muster.rules.reference import regiment_lines
from muster.rules.schema import RATINGS
from muster.tui.dialogs import fits
from muster.tui.form import Form, Values
from muster.tui.screens.career_forms import drill_fields, read_drill
from muster.tui.widgets.rows import Act, Cell, Row, heading
from muster.tui.wizard.step import WizardStep

_ANY = "Any"
_GIVES = {
    "Start": "something at creation, such as a discount, a better column or a pledge",
    "Career": "quicker advancement",
    "Rolls": "a modifier to your own rolls",
    "Battle": "battlefield rules",
}


def gives(regiment: RegimentRule) -> list[str]:
    kinds = {
        "Start": (terms.Discount, terms.OtherColumn),
        "Career": terms.ADVANCEMENT,
        "Rolls": (terms.Modifier, terms.Note, terms.SkillDice),
        "Battle": terms.IN_BATTLE,
    }
    found = {name for name, kind in kinds.items() if regiment.kinds.intersection(kind)}
    return [name for name in kinds if name in found or (name == "Start" and regiment.pledge)]


class Regiment(WizardStep):
    STEP, TITLE, SHORT = "regiment", "Regiment", "Unit"
    GUIDE = "Your regiment's equipment rating, A (best) to F, decides the column that your 'Mech is rolled in."
    SEARCH = "Type to search names and rules"

    def rows(self) -> Iterator[Row]:
        search, filters = self.wizard.browser.search, self.wizard.filters
        if not search:
            yield from self._posting()
            yield heading("Show")
            yield self._filter("Rating", RATINGS, "A has the best machines, and F the worst.")
            yield self._filter("Gives", [*_GIVES], "\n".join(f"{name}: {text}." for name, text in _GIVES.items()))
        yield heading("Regiments", "rating, and what each gives")
        for option in sorted(self.options("regiment"), key=lambda option: not fits(search, option.label)):
            regiment = self.rules.regiments.get(option.label)
            if regiment is None:
                yield from [] if search else [self.row(option, detail="Serve nowhere yet, as a rōnin or a civilian.")]
                continue
            detail = partial(regiment_lines, regiment, self.rules)
            shown = filters.get("Rating", _ANY) in (_ANY, regiment.rating)
            shown = shown and filters.get("Gives", _ANY) in (_ANY, *gives(regiment))
            if shown and (not search or fits(search, " ".join([option.label, *regiment.aliases, *detail()]))):
                yield self.row(option, value=f"{regiment.rating} {' '.join(gives(regiment)[:2])}", detail=detail)

    def first_focus(self) -> Hashable:
        return None if self.build.service.regiment else ("regiment", None)

    def _filter(self, name: str, values: tuple[str, ...] | list[str], about: str) -> Row:
        def choose(value: str) -> None:
            self.wizard.filters[name] = value
            self.wizard.redraw()

        now = self.wizard.filters.get(name, _ANY)
        return Row(
            name, detail=about, cells=[Cell(each, partial(choose, each), each == now) for each in (_ANY, *values)]
        )

    def _posting(self) -> Iterator[Row]:
        service = self.build.service
        regiment = self.rules.regiments.get(service.regiment or "")
        yield heading(service.regiment or "No regiment yet", f"rating {self.character.equipment_rating}")
        detail = partial(regiment_lines, regiment, self.rules) if regiment else ""
        for group, label in (("battalion", "Battalion"), ("company", "Company"), ("mentored", "Under the mentor")):
            if cells := [self.cell(option) for option in self.options(group)]:
                yield Row(label, detail=detail, cells=cells)
        if drills := self.options("drill"):
            cells = [self.cell(option, text) for option, text in zip(drills, ("No", "Yes"), strict=True)]
            yield Row("Join the drill", detail=detail, cells=cells)
            if service.drill:
                yield Row("Choose its four skills…", act=self._drill, detail=", ".join(service.drill))
        cells = [self.cell(option, str(option.value or "no")) for option in self.options("rating")]
        about = f"{explain_rating(self.character)}.\nOnly a gamemaster sets another."
        yield Row("Gamemaster's rating", detail=about, cells=cells)

    def _drill(self) -> None:
        def submit(values: Values) -> Act:
            return partial(self.change, self.build.put("service", drill=read_drill(values)))

        chosen = self.build.service.drill or best_drill(self.character)
        self.app.push_screen(Form("The drill's skills", drill_fields(self.character, chosen), submit))
