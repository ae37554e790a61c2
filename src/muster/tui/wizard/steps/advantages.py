"""Advantages: luck, talent, rank and friends."""

from collections.abc import Iterator
from functools import cache, partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from muster.character.choices.advantages import AdvantageChoices, DropOption, PurchaseOption
from muster.character.choices.option import Option
from muster.character.choices.overview import cheapest_way_to_buy
from muster.character.choices.service import RegimentChoices
from muster.character.model.build import Purchase
from muster.character.model.character import describe_spending
from muster.character.model.reading import with_canonical_detail
from muster.character.solver.advantage_picks import may_have_more
from muster.errors import MusterError
from muster.rules.prose.articles import advantage_cost
from muster.rules.prose.terms import describe_term
from muster.rules.schema.terms import Discount, EdgeOffer, Term
from muster.session.editing import Editor
from muster.text import counted
from muster.tui.kit import fields
from muster.tui.kit.choices import Choice, Refusal, gap
from muster.tui.kit.fields import Values
from muster.tui.kit.form import Form
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Canvas
from muster.tui.kit.picker import Picker, refusal_question
from muster.tui.kit.text import (
    CHIP,
    CHOSEN,
    GOOD,
    MUTED,
    WARNING,
    Act,
    Columns,
    TableColumn,
    TextLine,
    chip,
    fixed,
    styled,
)
from muster.tui.wizard.dossier import regiment_lines
from muster.tui.wizard.list_step import ListStep

_DETAILS = Columns(TableColumn("For"), TableColumn(""))


class AdvantagesStep(ListStep):
    STEP, TITLE, SHORT = "advantages", "Advantages", "Adv"
    MORE = "shift+↓ more"
    QUESTION = "What sets you apart?"
    GUIDE = "Enter takes or drops one, and ← → set its level. Discounts apply by themselves."
    COLUMNS = Columns(TableColumn("Advantage", 24), TableColumn("Points", 15), TableColumn("What it is"))

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._choices = AdvantageChoices(self.build, self.rules)
        self._spent, self._offers = Canvas(), Canvas(classes="offers")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._spent, classes="strip")
        yield self._offers
        yield from super().compose()

    def hint(self) -> str:
        return self.with_what_next_does(self.GUIDE)

    def _spending(self, width: int) -> list[TextLine]:
        character = self.character
        left = character.unspent("advantages")
        standing = f"{counted(left, 'point')} to spend."
        if left < 0:
            standing = f"{counted(-left, 'point')} too many."
        elif not left:
            standing = "A discount is still unused." if may_have_more(character) else "Nothing left to spend: go on."
        spent = describe_spending([part for part in character.spending["advantages"] if part.amount])
        line = Content.assemble((standing, "bold"), (f"  Spent {spent}." if spent else "", MUTED))
        return [line.truncate(width, ellipsis=True)]

    def _offers_for(self, name: str = "") -> list[TextLine]:
        """What the school and the regiment make cheaper: of one advantage, or else of any."""
        rule, character = self.rules.advantages.get(name), self.character
        terms: list[tuple[str, Term]] = [
            (origin, term)
            for origin, term in character.terms_of(Discount)
            if not (name and term.advantages) or name in term.advantages
        ]
        if not name or (rule and rule.edge):
            terms += character.terms_of(EdgeOffer)
        return [styled(f"{origin}: {describe_term(term, self.rules)}", GOOD) for origin, term in terms]

    def begin(self) -> Widget | None:
        """Start a visit. With nothing more to be had, Next has the focus, and not a row that raises a warning."""
        super().begin()
        return self.list if self.character.unspent("advantages") or may_have_more(self.character) else None

    def choices(self) -> Iterator[Choice]:
        self._spent.paint(self._spending)
        offers = self._offers_for()
        self._offers.paint(fixed(*offers))
        self._offers.display = bool(offers)
        choices = self._choices = AdvantageChoices(self.build, self.rules)
        for held in self.character.advantages:
            if held.granted_by:
                paint = partial(self._row, held.name, str(held), styled("free", GOOD))
                about = fixed(held.rule.about, styled(f"From {held.granted_by}.", MUTED))
                yield Choice(("free", held.name), paint, None, str(held), about, chosen=True)
        drops, offered = choices.drops(), self.rules.advantages.offered
        for name in dict.fromkeys([*offered, *(drop.purchase.name for drop in drops)]):
            owned = [drop for drop in drops if drop.purchase.name == name]
            yield from map(self._owned, owned)
            if name in offered and self.rules.advantages[name].detail:
                yield self._needing_detail(name)
            elif name in offered and not owned:
                yield self._offered(name)
        if regiments := choices.cheapening_regiments():
            yield gap()
            title = "Join a regiment that gives a discount…"
            about = fixed("Some regiments make an advantage cheaper. Join one now, and the discount applies here.")
            yield Choice("regiment", fixed(title), partial(self._pick_regiment, regiments), "A discount", about)

    def _row(self, name: str, label: str, points: TextLine, width: int) -> list[Content]:
        rule = self.rules.advantages.get(name)
        return self.COLUMNS.row([label, points, styled(rule.about if rule else "", MUTED)], width)

    def _about(self, name: str, width: int) -> list[TextLine]:
        rule, character = self.rules.advantages.get(name), self.character
        lines: list[TextLine] = [
            styled(f"! {each.message}", WARNING) for each in character.problems if each.subject == name
        ]
        if rule:
            lines += [rule.about, styled(advantage_cost(rule), MUTED)]
        return lines + self._offers_for(name)

    def _levels(self, name: str, detail: str, drop: DropOption | None) -> tuple[Content, dict[str, Act]] | None:
        """The chips and keys of an advantage that has levels."""
        rule = self.rules.advantages.get(name)
        if rule is None or not rule.levels:
            return None
        options: dict[int, Option] = dict(enumerate(self._choices.levels(name, detail), 1))
        at = 0
        if drop:
            options[0], at = drop, drop.purchase.points or 1
        chips = (chip(str(n), str(n), CHOSEN if n == at and n else CHIP) for n in range(rule.levels + 1))
        return Content(" ").join(chips), self.dial(options, at) | ({} if drop else {"0": lambda: None})

    def _owned(self, drop: DropOption) -> Choice:
        name, detail = drop.purchase.name, drop.purchase.detail
        cost = sum(held.cost for held in self.character.advantages if (held.name, held.detail) == (name, detail))
        points, keys = self._levels(name, detail, drop) or (styled(f"{cost} paid"), {})
        label = f"{name}: {detail}" if detail else name
        paint, about = partial(self._row, name, label, points), partial(self._about, name)
        return Choice((name, detail), paint, partial(self.take, drop), label, about, chosen=True, keys=keys)

    def _offered(self, name: str) -> Choice:
        first, *_ = self._choices.levels(name)
        points, keys = self._levels(name, "", None) or (styled(self.rules.advantages[name].cost), {})
        choice = self.choice(
            (name, ""), first, partial(self._row, name, name, points), name, partial(self._about, name)
        )
        choice.keys = keys
        choice.is_closed = lambda: self._choices.is_too_dear(name) or first.reason
        return choice

    def _needing_detail(self, name: str) -> Choice:
        rule = self.rules.advantages[name]
        cheapest = cache(partial(cheapest_way_to_buy, self._choices, name))

        def make_room(option: PurchaseOption) -> None:
            """Apply the fix that finds the points. What to spend them on is still the player's to say."""
            assert option.mend
            self.change(option.mend.build.replace(advantages=self.build.advantages, service=self.build.service))
            self._pick_detail(name)

        def refusal() -> Refusal | None:
            option = cheapest()
            found = self.refusal_of(option) if option else None
            if option and found and found.fix:
                return found._replace(apply_fix=partial(make_room, option))
            return found

        def choose() -> None:
            if closed := refusal():
                self.context.show(refusal_question(closed))
            else:
                self._pick_detail(name)

        points = (
            f"1 to {rule.levels}" if rule.levels else " or ".join(map(str, filter(None, [rule.cost, rule.combat_cost])))
        )
        return Choice(
            name,
            partial(self._row, name, f"{name}…", points),
            choose,
            name,
            partial(self._about, name),
            chosen=False,
            is_closed=lambda: self._choices.is_too_dear(name) or ((option := cheapest()) and option.reason),
            refusal=refusal,
        )

    def _pick_detail(self, name: str) -> None:
        rule, rows = self.rules.advantages[name], []
        held = {purchase.detail for purchase in self.build.advantages if purchase.name == name}
        for detail in self._choices.details(name):
            if detail not in held:
                option, *_ = self._choices.levels(name, detail)
                joined = option.build.service.regiment
                note = "" if joined == self.build.service.regiment else f"if you join the {joined}"
                paint = partial(_DETAILS.row, [detail, styled(note, MUTED)])
                rows.append(self.choice(detail, option, paint, detail, partial(self._about, name), (name, detail)))
        if rule.detail == "subject":
            title = "Something else…"
            rows.append(
                Choice(title, fixed(title), partial(self._ask_subject, name), title, partial(self._about, name))
            )
        self.context.show(Picker(f"{name}: which {rule.detail}?", rows))

    def _ask_subject(self, name: str) -> None:
        def submit(values: Values) -> Act:
            detail = with_canonical_detail(Purchase(name=name, detail=values["detail"]), self.rules).detail
            option, *_ = self._choices.levels(name, detail)
            if option.reason:
                raise MusterError(option.reason)
            return partial(self.take, option, (name, detail))

        self.context.show(Form(name, [fields.line("detail", "With whom, or where", required=True)], submit))

    def _pick_regiment(self, names: list[str]) -> None:
        choices = RegimentChoices(self.build, self.rules)
        rows = [
            self.choice(name, choices.joining(name), fixed(name), name, partial(regiment_lines, name, self.rules))
            for name in names
        ]
        self.context.show(Picker("Regiments that give a discount", rows))
