"""After the battle: one grid for a whole force. Nothing is stored until it is all recorded."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from string import digits

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Footer, Static

from muster.character.model.character import Character
from muster.errors import MusterError
from muster.forces.scenario import Scenario
from muster.rules.book import Rules
from muster.session.playing import Outcome, record_night
from muster.session.results import record_results
from muster.styles import style_named
from muster.text import listed
from muster.tui.forms.careers import date_field
from muster.tui.forms.scenarios import winner_field
from muster.tui.kit import fields
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.choices import ChoiceList
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.fields import Values
from muster.tui.kit.form import Form
from muster.tui.kit.numbers import TypedDigits
from muster.tui.kit.page import BACK, AppContext, Page, masthead, name_of
from muster.tui.kit.pane import Canvas
from muster.tui.kit.table import Column, ItemTable
from muster.tui.kit.text import ACCENT, MUTED, Act, TextLine, grid, styled
from muster.tui.screens.result_rows import ABSENT, AP, FATE, TALLIES_ON_FOOT, ResultRow, Tally, tallies_for

_MOST = 999


def _columns(tallies: Sequence[Tally], point_at: Callable[[Tally], None]) -> list[Column[ResultRow]]:
    def column(tally: Tally) -> Column[ResultRow]:
        least = max(map(len, [tally.heading, "999", *tally.words]))
        return Column(
            tally.heading,
            lambda row: row.cell(tally),
            least=least,
            is_figure=not tally.words,
            on_click=lambda row: point_at(tally),
        )

    return [
        Column("Pilot", ResultRow.name_cell),
        *map(column, tallies),
        Column("Machine", lambda row: styled((row.pilot and row.pilot.mech) or "", MUTED), needs=100),
        Column("Other Skill Points", ResultRow.other_skills_cell, needs=100),
    ]


def _legend(tallies: Sequence[Tally], width: int) -> list[Content]:
    return grid([(styled(tally.heading, ACCENT), styled(tally.about, MUTED)) for tally in tallies], width)


class ResultsPage(Page):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "RowList"
    BINDINGS = [
        BACK,
        Binding("left", "move(-1)", show=False),
        Binding("right", "move(1)", show=False),
        Binding("minus", "step(-1)", "− Less", show=False, tooltip="One less, or the choice before"),
        Binding("plus,equals_sign,space", "step(1)", "+ More", show=False, tooltip="One more, or the next choice"),
        Binding("backspace,delete", "clear", "Clear", tooltip="Empty this cell"),
        Binding("o", "other_skill", "Other skill", show=False, tooltip="Skill Points in any other skill"),
        Binding("r,ctrl+s", "record", "Record", show=False, tooltip="Put it all into the pilots' logs"),
    ]

    def __init__(
        self, context: AppContext, name: str, pilots: Sequence[Character], scenario: Scenario | None = None
    ) -> None:
        super().__init__(context)
        if not pilots:
            raise MusterError(f"{name} has nobody left.", "There is nobody to record results for.")
        self._subject, self._pilots, self._scenario = name, pilots, scenario
        is_on_foot = scenario is not None and not scenario.sides
        self._tallies = (
            list(TALLIES_ON_FOOT) if is_on_foot else tallies_for(style_named(self.session.settings.get("style")))
        )
        self._rows = [ResultRow(None), *(ResultRow.as_recorded(each, scenario) for each in pilots)]
        self._counts_at_first = [+row.counts for row in self._rows]
        self._columns = _columns(self._tallies, self._point_at)
        self._grid = ItemTable(self._columns, id, self._next_word)
        self._tally = AP
        self._about = Static(classes="about")
        self._digits = TypedDigits()

    def compose(self) -> ComposeResult:
        name = Static(styled(self._subject), classes="status")
        yield masthead(Static("After the battle", classes="title"), name)
        self._grid.border_title = "Type a number; + and − change a number or a word"
        yield self._grid
        yield Canvas(partial(_legend, self._tallies), id="legend")
        yield self._about
        with Horizontal(classes="toolbar"):
            yield ActionBar(self, "back")
            yield Static(classes="subject")
            yield ActionBar(self, "step(-1)", "step(1)", "other_skill", "record", primary="record")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._grid.show(self._rows)
        self._point_at(AP)

    def rules_in_use(self) -> Rules:
        return self._pilots[0].rules

    def guide(self) -> Mapping[str, str]:
        about = "The row Everyone sets a whole column. Each pilot who is not absent is credited with a scenario."
        return {"After the battle": about} | {tally.heading: tally.about for tally in self._tallies}

    def _point_at(self, tally: Tally) -> None:
        self._tally, self._grid.cursor_column = tally, self._columns[self._tallies.index(tally) + 1]
        self._grid.show(self._rows)

    def action_move(self, by: int) -> None:
        tallies = self._tallies
        self._point_at(tallies[max(0, min(len(tallies) - 1, tallies.index(self._tally) + by))])

    @property
    def _chosen(self) -> range:
        """The places of the rows that a change applies to."""
        at = self._grid.cursor_row
        return range(at, at + 1) if at else range(len(self._rows))

    @on(ChoiceList.Pointed)
    def _explain(self) -> None:
        row, tally = self._rows[self._grid.cursor_row], self._tally
        who = f"{row.pilot.build.name}, {row.pilot.mech or 'on foot'}" if row.pilot else "Sets the whole column"
        others = f". Skill Points: {row.other_skills_cell()}" if row.other_skills else ""
        losses = "".join(f"; {loss}" for loss in row.losses())
        recorded = f". On record: {row.recorded}" if row.recorded else ""
        self._about.update(styled(f"{who}{losses}{others}{recorded}.\n{tally.about}"))

    def _set(self, tally: Tally, count: int) -> None:
        for place in self._chosen:
            self._rows[place].counts[tally] = count % len(tally.words) if tally.words else max(0, min(count, _MOST))
        self._grid.show(self._rows)
        self._explain()

    def on_key(self, event: events.Key) -> None:
        if not self._tally.words and event.key in tuple(digits):
            self._set(self._tally, self._digits.add(int(event.key), (self._grid.cursor_row, self._tally)))
        else:
            self._digits.end()

    def on_mouse_down(self) -> None:
        self._digits.end()

    def _next_word(self, row: ResultRow) -> None:
        """For Enter and a double click. After a number they only end it."""
        if self._tally.words:
            self.action_step(1)

    def action_step(self, by: int) -> None:
        self._set(self._tally, self._rows[self._grid.cursor_row].counts[self._tally] + by)

    def action_clear(self) -> None:
        self._set(self._tally, 0)

    def action_other_skill(self) -> None:
        chosen = self._chosen

        def submit(values: Values) -> None:
            for place in chosen:
                skills = self._rows[place].other_skills | {values["skill"]: values["points"]}
                self._rows[place].other_skills = {skill: points for skill, points in skills.items() if points}
            self._grid.show(self._rows)

        form = [
            fields.named("skill", "Skill", self.rules_in_use().skills.names),
            fields.number("points", "Skill Points", 1, 0, _MOST, "0 takes them away again."),
        ]
        self.show(Form(f"Another skill: {self._rows[chosen.start].name_cell().plain}", form, submit))

    def action_record(self) -> None:
        present = [row for row in self._rows if row.word(FATE) != ABSENT]
        results = [(row.pilot, row.result(row.pilot)) for row in present if row.pilot]
        if not results:
            raise MusterError("Everyone is marked absent.", "There is nothing to record.")
        who, scenario = name_of([pilot for pilot, _ in results]), self._scenario

        def submit(values: Values) -> Act:
            dated = {key: value for key, value in values.items() if key != "winner"}
            whole = [(pilot, result.replace(**dated)) for pilot, result in results]
            if scenario:
                absent = tuple(row.pilot.build.id for row in self._rows if row.pilot and row not in present)
                record_night(self.session, scenario.id, Outcome(**values, absent=absent), whole)
            else:
                record_results(self.session, whole)
            self.tell(f"Recorded for {who}.", keep_others=True)
            return self.leave

        if scenario is None:
            form = [fields.line("note", "The battle", hint="such as Raid on Wolcott")]
        else:
            form = [] if scenario.winner else [winner_field(scenario)]
        if scenario and scenario.played and scenario.played.date:
            form.append(fields.date("date", "Game date", scenario.played.date, "The day on which it was played."))
        else:
            form.append(date_field(self.context, self._pilots[0]))
        about = "Any entry can be taken back, in a pilot's log."
        self.show(Form(f"Record it for {who}", form, submit, "Record", about, self._summary()))

    def _summary(self) -> list[TextLine]:
        alike: dict[str, list[str]] = {}
        for row in sorted(self._rows, key=lambda row: not row.losses()):
            if row.pilot:
                alike.setdefault(row.summary(row.pilot), []).append(row.pilot.build.name)
        return [styled(f"{listed(names, 'and')}: ", "bold") + f"{text}." for text, names in alike.items()]

    def action_back(self) -> None:
        is_untouched = [+row.counts for row in self._rows] == self._counts_at_first
        if is_untouched and not any(row.other_skills for row in self._rows):
            self.leave()
            return
        answers: Answers = {"Record it": self.action_record, "Discard": self.leave, "Back": None}
        self.show(Question("Leave without recording?", "What you entered is not in the logs yet.", answers))
