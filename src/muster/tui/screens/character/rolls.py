"""The tab that rolls a skill or a save, with the standing modifiers that the user ticks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Digits, Input, OptionList, Static

from muster.character.engine.figures import modifiers_for, modifiers_that_count
from muster.character.engine.loadout import armour_of
from muster.character.model.character import Character
from muster.dice import Throw, chance, percent, succeeds
from muster.rules.prose.terms import describe_change
from muster.rules.schema.base import ATTRIBUTES, CHARACTERISTICS
from muster.rules.schema.terms import Modifier
from muster.search import search
from muster.sheet.character import skill_line
from muster.sheet.explanations import explain_attribute, explain_characteristic, explain_skill
from muster.text import signed
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.choices import ChoiceList
from muster.tui.kit.dice import DiceTray, kept_sum
from muster.tui.kit.page import AppContext
from muster.tui.kit.table import Column, ItemTable
from muster.tui.kit.text import GOOD, MUTED, WARNING, styled
from muster.tui.screens.character.pane import CharacterPane, OpenedCharacter

_ROLLS_REMEMBERED = 12


class Check(NamedTuple):
    name: str
    kind: str
    throw: Throw
    target: int
    explanation: str
    modifiers: Sequence[tuple[str, Modifier]] = ()


def _skill_check(character: Character, skill: str) -> Check:
    line, explanation = skill_line(character, skill, armour_of(character)), explain_skill(character, skill)
    if line.is_hindered:
        explanation += f"; {signed(line.in_armour - line.target)} for armour"
    kind = f"level {line.level}" if line.level else "untrained"
    return Check(skill, kind, line.throw, line.in_armour, explanation, modifiers_for(character, skill))


def _checks(character: Character) -> Iterator[Check]:
    rules, saving = character.rules, character.rules.saving_throw
    yield from (_skill_check(character, skill) for skill in sorted(character.levels))
    for name in ATTRIBUTES:
        yield Check(f"{name.upper()} save", "", saving, character.saves[name], explain_attribute(character, name))
    for each in CHARACTERISTICS:
        explanation = explain_characteristic(character, each)
        yield Check(f"{each.title()} save", "", saving, character.characteristic(each), explanation)
    for condition, target in zip(rules.condition.rows, rules.condition.consciousness, strict=True):
        about = "To stay conscious in this condition."
        yield Check(f"Consciousness, {condition}", "", character.consciousness_throw, target, about)
    yield from (_skill_check(character, skill) for skill in rules.skills.offered if not character.level(skill))


_COLUMNS: list[Column[Check]] = [
    Column("Skill or save", lambda check: styled(check.name, MUTED if check.kind == "untrained" else ""), least=16),
    Column("Training", lambda check: styled(check.kind, MUTED), least=9, needs=44),
    Column("Needs", lambda check: f"{check.target}+", least=5, is_figure=True),
]


class RollPane(CharacterPane):
    GUIDE = "Enter rolls what is under the cursor. Modifiers go on the target, so a minus helps: → goes to them."
    BINDINGS = [
        Binding("r", "roll", "Roll", show=False, tooltip="Roll the dice"),
        Binding("minus", "adjust(-1)", "− Easier", show=False, tooltip="Take 1 off the target"),
        Binding("plus,equals_sign", "adjust(1)", "+ Harder", show=False, tooltip="Add 1 to the target"),
        Binding("slash", "search", "Search", tooltip="Find a skill"),
        Binding("right", "to_modifiers", "To the modifiers", show=False),
        Binding("left,down", "to_checks", show=False),
        Binding("space", "tick", show=False),
    ]

    def __init__(self, context: AppContext, opened: OpenedCharacter) -> None:
        super().__init__(context, opened)
        self._search = Input(placeholder="/ Search", compact=True)
        self._table = ItemTable(_COLUMNS, lambda check: check.name, lambda check: self.action_roll())
        self._modifiers = OptionList(compact=True)
        self._tray = DiceTray()
        self._all: list[Check] = []
        self._check: Check | None = None
        self._ticked: set[int] = set()
        self._other = 0
        self._results: list[Content] = []

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Vertical(self._search, self._table, id="checks")
            with Vertical(id="roller", classes="panel"):
                yield Horizontal(self._tray, Digits(), id="throw")
                yield Static(id="odds")
                yield ActionBar(self, "roll", "adjust(-1)", "adjust(1)", primary="roll")
                yield self._modifiers
                yield Static(id="results")

    def redraw(self) -> None:
        self._all = list(_checks(self.character))
        self._show_checks(from_top=False)

    def on_input_changed(self) -> None:
        self._show_checks(from_top=True)

    def _show_checks(self, *, from_top: bool) -> None:
        spellings = self.character.rules.skills.names.spellings
        found = search(self._search.value, self._all, lambda each: spellings(each.name), lambda each: [each.kind])
        self._table.show(found, from_top=from_top)
        self._follow_cursor()

    def take_focus(self) -> None:
        self.screen.set_focus(self._table.list)

    def guide(self) -> Mapping[str, str]:
        return {self._check.name: self._check.explanation} if self._check else {}

    @on(ChoiceList.Pointed)
    def _follow_cursor(self) -> None:
        check = self._table.current
        if check and check != self._check:
            self._tray.land()
            self._check, self._ticked, self._other = check, set(), 0
            self._tray.show((), check.throw)
            self._show_stakes(check)

    def _counting(self, check: Check) -> list[tuple[str, Modifier]]:
        return modifiers_that_count([check.modifiers[index] for index in sorted(self._ticked)])

    def _target(self, check: Check) -> int:
        return check.target + self._other + sum(modifier.change for _, modifier in self._counting(check))

    def _show_stakes(self, check: Check) -> None:
        target = self._target(check)
        self.query_one("#roller").border_title = styled(check.name)
        self.query_one(Digits).update(f"{target}+")
        odds = Content.assemble((percent(chance(check.throw, target)), "bold"), f" on {check.throw}")
        if self._other:
            odds += styled(f", at {signed(self._other)}", WARNING)
        self.query_one("#odds", Static).update(Content.assemble(odds, "\n", (check.explanation, MUTED)))
        at = self._modifiers.highlighted or 0
        self._modifiers.set_options(self._modifier_line(check, index) for index in range(len(check.modifiers)))
        self._modifiers.highlighted = at
        self._modifiers.display = bool(check.modifiers)

    def _modifier_line(self, check: Check, index: int) -> Content:
        origin, modifier = check.modifiers[index]
        is_ticked = index in self._ticked
        text = f"{describe_change(modifier.change)} {modifier.when} ({origin})"
        if is_ticked and (origin, modifier) not in self._counting(check):
            return styled(f"[–] {text}: replaced", MUTED)
        return styled(f"[✓] {text}" if is_ticked else f"[ ] {text}")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._check and event.option_index < len(self._check.modifiers):
            self._ticked ^= {event.option_index}
            self._show_stakes(self._check)

    def action_tick(self) -> None:
        self._modifiers.action_select()

    def action_adjust(self, by: int) -> None:
        if self._check:
            self._other += by
            self._show_stakes(self._check)

    def action_roll(self) -> None:
        self._follow_cursor()
        if check := self._check:
            faces, target = self.context.dice.roll(check.throw.size), self._target(check)
            outcome = ("Success", GOOD) if succeeds(check.throw.total(faces), target) else ("Failure", WARNING)
            line = Content.assemble(
                outcome, f"  {kept_sum(faces, check.throw)} against {target}+  ", (check.name, MUTED)
            )
            self._results = [line, *self._results][:_ROLLS_REMEMBERED]
            self._tray.tumble(faces, check.throw)

    def on_dice_tray_landed(self) -> None:
        latest, *earlier = self._results
        lines = [latest.stylize_before("bold"), *(styled(line.plain, MUTED) for line in earlier)]
        self.query_one("#results", Static).update(styled("\n").join(lines))

    def on_key(self) -> None:
        self._tray.land()

    def action_search(self) -> None:
        self.screen.set_focus(self._search)

    def action_to_modifiers(self) -> None:
        if self._modifiers.display:
            self.screen.set_focus(self._modifiers)

    @on(Input.Submitted)
    def action_to_checks(self) -> None:
        self.take_focus()
