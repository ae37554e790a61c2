"""The odds of each machine, the roll, and the machine itself."""

from collections.abc import Hashable, Iterator, Mapping
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from muster.character.choices.overview import MechChance, mech_chart
from muster.character.choices.service import ColumnOption, DesignOption, MechChoices
from muster.character.engine.rolls import DueRoll
from muster.character.engine.service import column_read
from muster.dice import percent
from muster.rules.machines.model import KINDS, Mech, kind_of
from muster.session.editing import Editor
from muster.text import listed
from muster.tui.forms.machines import MachinePicker
from muster.tui.kit.choices import Choice
from muster.tui.kit.dialogs import ActButton
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import GOOD, MUTED, Columns, TableColumn, TextLine, fixed, gauge, spread, styled
from muster.tui.views.machine import machine_lines, mech_figures
from muster.tui.wizard.list_step import ListStep
from muster.tui.wizard.rolling import RollEvent, Stakes, Verdict
from muster.tui.wizard.step import offer_roll

_BAR = 14
_LIKELIEST_SHOWN = 5


class MechStep(ListStep):
    STEP, TITLE = "mech", "Machine"
    IS_ONE_CHOICE = True
    QUESTION = "What do you ride to war?"
    GUIDE = (
        "Two dice pick a "
        "machine from your weight class and your regiment's column. The numbers on its outline are armour."
    )
    COLUMNS = Columns(
        TableColumn("Machine"),
        TableColumn("Tons", 4, right=True),
        TableColumn("On a roll of", 14, right=True, needs=60),
        TableColumn("Odds", 6, right=True),
        TableColumn("", _BAR, needs=60),
    )
    BINDINGS = [
        Binding("r", "roll", "Roll", tooltip="Roll for the machine, or look at the roll again"),
        Binding("slash", "pick_any", "Any other", tooltip="Search every design by name, weapon or class"),
    ]

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._standing = Canvas()
        self._roll = ActButton("Roll", self.action_roll)
        self._column = ActButton("Column", self._switch_column)
        self._odds = ActButton("The odds", self._toggle_odds, id="odds")
        self._naming = ActButton("Any other…", self.action_pick_any)
        self._shows_odds = False
        self._issue: Mapping[str, float] = {}

    def compose(self) -> ComposeResult:
        yield Horizontal(self._standing, self._roll, self._column, self._odds, self._naming, classes="strip")
        yield from super().compose()

    def first_cursor(self) -> Hashable:
        return self.character.mech or ""

    def begin(self) -> Widget | None:
        super().begin()
        return self._main_widget()

    def _main_widget(self) -> Widget:
        self.about.can_focus = self.has_class("drawn") and not self.is_tall
        return self.about if self.about.can_focus else self.list

    def hint(self) -> str:
        if self.character.mech_by == "table":
            return self.GUIDE
        if self._issue:
            is_suit = self.rules.machines[next(iter(self._issue))].kind == "suit"
            tip = "The brackets say which weapon a suit has." if is_suit else "Move to one to look it over."
            return f"Your unit issues one of these, at no cost. Choose yours, or roll for it. {tip}"
        if len(self.list.choices) == 1:
            return "You are issued no machine. If the gamemaster gives you one, find it with Any other."
        return "You may choose your machine. Move to one to look it over."

    def update(self, cursor: Hashable = None) -> None:
        character, due = self.character, self.editor.due_roll("mech")
        self._issue = MechChoices(self.build, self.rules).odds()
        is_drawn = character.mech_by == "table" and character.mech is not None
        self.set_class(is_drawn and not self._shows_odds, "drawn")
        super().update(character.mech if is_drawn else cursor)
        standing = styled(character.mech or ("No machine yet" if due else "No machine"), "bold")
        if due:
            standing += styled(f"  {character.weight_class}, column {column_read(character)}", MUTED)
        self._standing.paint(lambda width: [standing.truncate(width, ellipsis=True)])
        if self._issue:
            self._roll.offer("Roll for it", shown=True)
        else:
            offer_roll(self._roll, "Roll for it", due)
        other = self._other_column()
        self._column.offer(f"Read column {(other and other.column) or character.equipment_rating}", shown=other)
        self._odds.offer("The machine" if self._shows_odds else "The odds", shown=is_drawn and not self.is_tall)
        self.refresh_bindings()
        self._naming.display = character.mech_by == "free"

    def _toggle_odds(self) -> None:
        self._shows_odds = not self._shows_odds
        self._refocus()

    def _refocus(self) -> None:
        self.changed()
        self.screen.set_focus(self._main_widget())

    def choices(self) -> Iterator[Choice]:
        chart = {row.design: row for row in mech_chart(self.character)}
        if self.character.mech_by == "table":
            for design in chart:
                paint, about = partial(self._row, design, chart), partial(machine_lines, self.rules.machines[design])
                yield Choice(design, paint, None, design, about, chosen=design == self.character.mech or None)
            return
        choices = MechChoices(self.build, self.rules)
        options = choices.designs()
        if not any(option.selected for option in options):
            options.append(choices.design(self.build.mech.design))
        for option in sorted(options, key=self._order):
            if name := option.design:
                paint, about = partial(self._row, name, chart), partial(machine_lines, self.rules.machines[name])
                yield self.choice(name, option, paint, name, about)
            else:
                yield self.choice("", option, fixed(option.label), option.label, fixed())

    def _order(self, option: DesignOption) -> tuple[bool, int, str]:
        """Their own kind first, the lightest first."""
        machine, mos = self.rules.machines[option.design or ""], self.character.mos
        return bool(option.design and mos and machine.kind != mos.machine), machine.tons, machine.short_name

    def _row(self, design: str, chart: dict[str, MechChance], width: int) -> list[Content]:
        machine = self.rules.machines[design]
        cells: list[TextLine] = [machine.short_name, str(machine.tons or "")]
        if row := chart.get(design):
            bar = gauge(max(1, round(_BAR * row.chance / max(each.chance for each in chart.values()))), 0, "━")
            cells += [styled(", ".join(map(str, row.totals)), MUTED), percent(row.chance), bar]
        elif share := sum(
            odds for name, odds in self._issue.items() if machine.is_same_design(self.rules.machines[name])
        ):
            bar = gauge(max(1, round(_BAR * share / max(self._issue.values()))), 0, "━")
            cells += ["", f"{share / sum(self._issue.values()):.1%}", bar]
        return self.COLUMNS.row(cells, width)

    def _other_column(self) -> ColumnOption | None:
        return next((option for option in MechChoices(self.build, self.rules).columns() if not option.selected), None)

    def _switch_column(self) -> None:
        if other := self._other_column():
            self.take(other)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "roll":
            return bool(self._issue or self.editor.due_roll("mech"))
        return action != "pick_any" or self.character.mech_by == "free"

    def action_pick_any(self) -> None:
        choices = MechChoices(self.build, self.rules)
        usual = [option.design for option in choices.designs() if option.design]
        machines, kinds = self.rules.machines, choices.kinds()
        nouns = [model.noun for model in KINDS.values() if kind_of(model) in kinds]
        title = f"Any {listed(nouns) or 'machine'}"
        self.context.show(MachinePicker(title, machines, self._take_design, kinds=kinds, usual=usual))

    def _take_design(self, design: str) -> None:
        self.take(MechChoices(self.build, self.rules).design(design), design)

    def holds_up_next(self) -> bool:
        if self.editor.due_roll("mech") and self.character.mech is None:
            self.action_roll()
            return True
        return self.character.mech_by != "table" and super().holds_up_next()

    def action_roll(self) -> None:
        if self._issue:  # It may be chosen freely, so the roll need not stand.
            design = self.context.dice.weighted(self._issue)
            self.context.tell(f"You rolled the {design}.")
            self._take_design(design)
        elif self.editor.due_roll("mech"):
            self.context.show(RollEvent(self.context, self.editor, "mech", self._stakes, self._verdict, self._refocus))

    def _stakes(self, due: DueRoll) -> Stakes:
        chart = mech_chart(self.character)
        lines: list[TextLine] = ["The quartermaster runs a finger down the list. The likeliest:", ""]
        lines += [spread(row.design, percent(row.chance), 36) for row in chart[:_LIKELIEST_SHOWN]]
        return Stakes(f"{self.character.weight_class} 'Mechs, column {column_read(self.character)}", lines)

    def _verdict(self, due: DueRoll) -> Verdict:
        name, mech = self.character.mech or "", self.character.machine
        lines: list[TextLine] = [
            styled("The hangar doors roll back. It is yours for as long as you can keep it standing.", "italic")
        ]
        if isinstance(mech, Mech):
            lines += ["", *mech_figures(mech), "", f"{mech.armament}."]
        return Verdict(styled(name.upper(), f"bold {GOOD}"), lines, {"Look it over": None})
