from collections.abc import Iterator
from functools import cached_property, partial

from rich.text import Text

from muster.character.choices.advantages import buying, cheapening_regiments, details_on_offer
from muster.character.choices.option import Judge, Option
from muster.character.choices.options import options
from muster.character.model.build import Build, Purchase
from muster.character.model.reading import respell_detail
from muster.rules.describe import counted, describe_term
from muster.rules.reference import advantage_cost, regiment_lines
from muster.rules.terms import Discount
from muster.tui import fields
from muster.tui.dialogs import Picker
from muster.tui.form import Form, Values
from muster.tui.widgets.rows import Act, Cell, Gate, Lines, Remedy, Row, heading
from muster.tui.wizard.step import WizardStep


class Advantages(WizardStep):
    STEP = "advantages"
    TITLE = "Advantages"
    GUIDE = "Spend advantage points. Enter takes or drops one, and ← → set its level. Discounts apply by themselves."

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self.build, self.rules, "advantages")

    def rows(self) -> Iterator[Row]:
        for held in self.character.advantages:
            if held.granted_by:
                yield Row(str(held), f"free from {held.granted_by}", detail=held.rule.about, chosen=True, key="free")
        drops = list(zip(self.build.advantages, self.options("drop"), strict=True))
        offered = self.rules.offered("advantage")
        for name in dict.fromkeys([*offered, *(purchase.name for purchase, _ in drops)]):
            owned = [(purchase, drop) for purchase, drop in drops if purchase.name == name]
            yield from (self._owned_row(*each) for each in owned)
            if name in offered and (self.rules.advantages[name].detail or not owned):
                yield self._offer_row(name)
        cheapeners = cheapening_regiments(self._judge, Purchase(name="Contact", detail="yakuza"))
        if cheapeners and not self.build.service.pledged:
            yield heading("From a later step")
            about = "Some regiments make a yakuza Contact cheaper. Join one now, and the discount applies."
            yield Row("Join a regiment with a discount…", act=partial(self._pick_regiment, cheapeners), detail=about)

    def _buying(self, name: str, detail: str = "", points: int | None = None) -> Option:
        return buying(self._judge, Purchase(name=name, detail=detail, points=points))

    def _levels(self, name: str, detail: str, drop: Option | None) -> list[Cell]:
        levels = range(1, (self.rules.advantages[name].levels or 0) + 1) if name in self.rules.advantages else ()
        cells = [self.cell(self._buying(name, detail, level), str(level)) for level in levels]
        return [self.cell(drop, "0") if drop else Cell("0", chosen=True), *cells] if cells else []

    def _owned_row(self, purchase: Purchase, drop: Option) -> Row:
        name, detail = purchase.name, purchase.detail
        cost = sum(held.cost for held in self.character.advantages if (held.name, held.detail) == (name, detail))
        cells = self._levels(name, detail, drop)
        label, value = f"{name}: {detail}" if detail else name, f"paid {cost}"
        return Row(label, value, self.choosing(drop), partial(self._detail, name), True, cells, key=(name, detail))

    def _offer_row(self, name: str) -> Row:
        rule, explain = self.rules.advantages[name], partial(self._detail, name)
        least = 1 if rule.levels else None
        cost = f"1 to {rule.levels} points" if rule.levels else counted(rule.cost, "point")
        if rule.detail is None:
            option = self._buying(name, "", least)
            cells, gate = self._levels(name, "", None), self.gate(option)
            return Row(name, "" if cells else cost, self.choosing(option), explain, False, cells, gate, (name, ""))
        held = {purchase.detail for purchase in self.build.advantages if purchase.name == name}
        ways = {
            each: self._buying(name, each, least) for each in details_on_offer(self._judge, name) if each not in held
        }
        # What a skill's advantage costs depends only on whether it is a combat skill.
        alike = {getattr(self.rules.skill(each), "combat", each): option for each, option in ways.items()}
        probes = [*alike.values(), *([self._buying(name, "someone new", least)] if rule.detail == "subject" else [])]

        def reason() -> str:
            return probes[0].reason if probes and all(option.reason for option in probes) else ""

        def remedy() -> Remedy | None:
            found, mend = self.gate(probes[0]).remedy(), probes[0].mend
            return found and mend and Remedy(found.text, partial(make_room, mend.build))

        def make_room(mended: Build) -> None:
            """The mend finds the points; what to spend them on is still the player's to say."""
            self.change(mended.but(advantages=self.build.advantages, service=self.build.service))
            self.wizard.browser.menu.action_choose()

        gate = Gate(reason, remedy)
        return Row(f"{name}…", cost, partial(self._pick_detail, name, ways), explain, False, gate=gate)

    def _detail(self, name: str) -> Lines:
        rule, character = self.rules.advantages.get(name), self.character
        discounts = [
            f"{origin}: {describe_term(term, self.rules)}"
            for origin, term in character.having(Discount)
            if name in (term.advantages or [name])
        ]
        problems = [Text(f"! {each.message}", "warning") for each in character.problems if each.subject == name]
        return [*problems, *([rule.about, advantage_cost(rule)] if rule else []), *discounts]

    def _pick_detail(self, name: str, ways: dict[str, Option]) -> None:
        rule = self.rules.advantages[name]
        rows = [
            self.row(option, each, detail=partial(self._detail, name), focus=(name, each))
            for each, option in ways.items()
        ]
        for row, option in zip(rows, ways.values(), strict=True):
            if (regiment := option.build.service.regiment) != self.build.service.regiment:
                row.value = f"affordable by joining the {regiment}"
        if rule.detail == "subject":
            rows.append(Row("Something else…", act=partial(self._ask_subject, name)))
        self.app.push_screen(Picker(f"{name}: which {rule.detail}?", rows))

    def _ask_subject(self, name: str) -> None:
        def submit(values: Values) -> Act:
            detail = respell_detail(Purchase(name=name, detail=values["detail"]), self.rules).detail
            return self.checked(self._buying(name, detail, self.rules.advantages[name].levels and 1), (name, detail))

        self.app.push_screen(Form(name, [fields.line("detail", "With whom, or where", required=True)], submit))

    def _pick_regiment(self, names: list[str]) -> None:
        rows = [
            self.row(option, detail=partial(regiment_lines, self.rules.regiments[option.label], self.rules))
            for option in options(self.build, self.rules, "regiment")
            if option.group == "regiment" and option.value in names
        ]
        self.app.push_screen(Picker("Regiments with a discount", rows))
