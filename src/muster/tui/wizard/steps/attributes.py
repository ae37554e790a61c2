"""Attributes as gauges, with what they buy moving beside them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from muster.character.choices.basics import AttributeChoices
from muster.character.engine.rolls import entrance_odds
from muster.dice import PLAIN, chance, percent
from muster.rules.schema.base import ATTRIBUTES, CHARACTERISTICS, Attribute, Characteristic
from muster.session.editing import Editor
from muster.sheet.explanations import explain_attribute
from muster.text import counted, listed
from muster.tui.kit.choices import Choice, gap
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Pane
from muster.tui.kit.text import ACCENT, HEADING, MUTED, TextLine, chip, clickable, meter, ruled, spread, styled
from muster.tui.wizard.list_step import ListStep

_USES: dict[Characteristic, str] = {
    "athletic": "swords, fists, running",
    "physical": "shooting, piloting, stealth",
    "mental": "tactics, repairs, first aid",
    "social": "leading, bargaining, manners",
}


class AttributesStep(ListStep):
    STEP, TITLE, SHORT = "attributes", "Attributes", "Attr"
    MORE = "shift+↓ more"
    QUESTION = "What are you made of?"
    GUIDE = (
        "Click a gauge, or use ← → or a digit: lower one to pay for another. “7+” means that you need 7 or more on "
        "two dice, so lower is better."
    )

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._bought = Pane("What they buy", classes="panel")

    def compose(self) -> ComposeResult:
        yield Container(Vertical(self.table, self.about, id="gauges"), self._bought, classes="split")

    def choices(self) -> Iterator[Choice]:
        choices = AttributeChoices(self.build, self.rules)
        for name in ATTRIBUTES:
            span, bought = choices.span(name), getattr(self.build.attributes, name) or 0
            keys = self.dial({value: choices.score(name, value) for value in span}, bought)
            paint, title = partial(self._gauge, name, bought, span), self.rules.attributes[name].name
            yield Choice(
                name,
                paint,
                None,
                title,
                partial(self._about, name),
                keys=keys | {"enter": self.to_next_button},
                height=2,
            )
            if self.is_tall:
                yield gap()

    def _gauge(self, name: Attribute, bought: int, span: range, width: int) -> list[TextLine]:
        rule, character = self.rules.attributes[name], self.character
        pip = "{} " if width >= 22 + 2 * max(span) else "{}"
        pips = [
            clickable(
                styled(pip.format("■"), ACCENT) if value <= bought else styled(pip.format("□"), MUTED), str(value)
            )
            for value in range(1, max(span) + 1)
        ]
        dial = Content.assemble(chip("−", "left"), " ", *pips, chip("+", "right"), (f"{bought:>3}", "bold"))
        value = character.attributes[name]
        note = counted(rule.cost, "point") + " each"
        if value != bought:
            note += f"; becomes {value}"
        return [
            spread(styled(rule.name, "bold"), dial, width),
            styled(f"{name.upper()}, {note}", MUTED).truncate(width),
        ]

    def _about(self, name: Attribute, width: int) -> list[TextLine]:
        character = self.character
        feeds = [each.title() for each in CHARACTERISTICS if name in getattr(self.rules.characteristics, each)]
        lines: list[TextLine] = [self.rules.attributes[name].about]
        if self.is_tall:
            lines += ["", f"Each point takes 1 off your {listed(feeds, 'and')} rolls.", ""]
        lines.append(styled(explain_attribute(character, name), MUTED))
        if character.attributes[name] >= character.highest[name] and not character.is_clan:
            lines.append(styled("To pass the human limit takes an advantage, which is added for you.", MUTED))
        return lines

    def explain(self, choice: Choice | None) -> None:
        super().explain(choice)
        self._bought.paint(partial(self._what_they_buy, choice.key if choice else None))

    def _what_they_buy(self, pointed: object, width: int) -> list[TextLine]:
        character = self.character

        def style(name: Characteristic) -> str:
            return HEADING if pointed in getattr(self.rules.characteristics, name) else ""

        def line(label: str, name: Characteristic, target: int, share: Fraction) -> Content:
            odds = Content.assemble(
                (f"{target:>2}+ ", "bold"), meter(share, max(4, width - 32)), f"{percent(share):>7}"
            )
            return spread(styled(label, style(name)), odds, width)

        targets: list[TextLine] = [ruled("Your rolls", width, "before any skill level")]
        for name in CHARACTERISTICS:
            target = character.characteristic(name)
            targets.append(line(name.title(), name, target, chance(PLAIN, target)))
            if self.is_tall:
                targets += [styled(_USES[name], MUTED), ""]
        schools = [
            line(odds.course.school.label, odds.course.entrance.save, odds.target, odds.chance)
            for odds in entrance_odds(character)
            if odds.course.entrance
        ]
        spacing = [] if self.is_tall else [""]
        return [*targets, *spacing, ruled("Getting into school", width), *schools] if schools else targets
