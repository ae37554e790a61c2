"""A stored character's page: rolls, the career, its log, and details."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from rich.console import RenderableType
from rich.text import Text
from textual.binding import Binding

from muster.character import figures
from muster.character.career.replay import edge_price, improvement_price
from muster.character.model import log
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.errors import MusterError
from muster.rules.schema import ATTRIBUTES, CHARACTERISTICS
from muster.session import careers, characters
from muster.session.editing import Editor
from muster.session.forces import comrades_of
from muster.styles import STYLES, Style
from muster.tui import summary
from muster.tui.dialogs import Ask, Picker
from muster.tui.look import labelled
from muster.tui.page import BACK, TAB_KEYS, Page
from muster.tui.screens.career_forms import EntryKind, entry_form, entry_kinds
from muster.tui.screens.details import detail_rows, waiver_rows
from muster.tui.screens.files import export_form
from muster.tui.screens.printing import print_form
from muster.tui.screens.rolling import Roller
from muster.tui.widgets.rows import Gate, Lines, Row, heading
from muster.tui.wizard.screen import Wizard


class CharacterPage(Page):
    HELP = "Every change here is stored at once. Any entry of the career log can be taken back, on the Log tab."
    TABS = ("Roll", "Career", "Log", "Details")
    HAS_SIDE = True
    BINDINGS = [
        BACK,
        Binding("tab", "turn(1)", "Next tab"),
        TAB_KEYS[1],
        Binding("e", "edit", "Edit", tooltip="Change the character's creation in the wizard"),
        Binding("p", "print", "Print", tooltip="Print a sheet or a card"),
        Binding("x", "export", "Export", tooltip="Export as TOML, JSON, CSV, MegaMek or text"),
    ]

    def __init__(self, character: Character) -> None:
        super().__init__()
        self.character, self.rules, self.key = character, character.rules, character.build.id

    def load(self) -> None:
        self.character = characters.load(self.app.session, self.app.session.roster.read(), self.key)

    @property
    def _style(self) -> Style:
        return STYLES.get(self.app.session.settings.get("style"), Style)()

    def rows(self) -> Iterator[Row]:
        return (self._roll_rows, self._career_rows, self._log_rows, self._detail_rows)[self.tab]()

    def side_lines(self) -> Lines:
        character = self.character
        lines: list[RenderableType] = [Text(figures.full_name(character), "heading")]
        lines += [Text(f"! {mark.capitalize()}", "warning") for mark in figures.short_marks(character)]
        lines += [labelled("Date", str(character.date)), labelled("Adventure Points", str(character.adventure_points))]
        lines += [
            labelled("SP to place", str(character.unplaced_skill_points)),
            labelled("C-bills", f"{character.cbills:,}"),
        ]
        lines += [labelled("Injured", "; ".join(character.injuries))] if character.injuries else []
        lines += [labelled(self._style.name, note)] if (note := self._style.pilot_note(character)) else []
        return [*lines, "", *summary.vitals(character), *summary.background(character)]

    def _skill_row(self, skill: str) -> Row:
        character = self.character
        target, level = character.target(skill), character.level(skill)
        roller = partial(Roller, skill, character.throw(skill), target, figures.modifiers_for(character, skill))
        return Row(
            skill, f"{target:>2}+  level {level}", self.app.opening(roller), figures.explain_skill(character, skill)
        )

    def _roll_rows(self) -> Iterator[Row]:
        character, rules = self.character, self.rules

        def save(name: str, target: int, detail: str) -> Row:
            return Row(
                name, f"{target:>2}+", self.app.opening(partial(Roller, name, rules.saving_throw, target)), detail
            )

        yield heading("Skills", "Enter rolls one")
        yield from map(self._skill_row, sorted(character.levels))
        untrained = [skill for skill in rules.offered("skill") if not character.level(skill)]
        yield Row("Untrained…", act=self.app.opening(lambda: Picker("Untrained", map(self._skill_row, untrained))))
        yield heading("Saves", str(rules.saving_throw))
        for name in ATTRIBUTES:
            yield save(f"{name.upper()} save", character.saves[name], figures.explain_attribute(character, name))
        for each in CHARACTERISTICS:
            yield save(
                f"{each.title()} save", character.characteristic(each), figures.explain_characteristic(character, each)
            )
        yield heading("Consciousness", str(character.consciousness_throw))
        for condition, target in zip(rules.condition.rows, rules.condition.consciousness, strict=True):
            roller = partial(Roller, f"Consciousness, {condition}", character.consciousness_throw, target)
            yield Row(condition, f"{target:>2}+", self.app.opening(roller), "To stay conscious in this condition.")

    def _buying(self, label: str, value: str, entry: log.LogEntry, about: str) -> Row:
        """A row that records the entry, and is dimmed while it would not hold."""

        def reason() -> str:
            try:
                after = careers.with_entry(self.character, entry)
            except MusterError as error:
                return error.cause.removeprefix(f"{self.character.build.name}: ")
            return self._style.refusal(after, ()) if entry in self._style.advances().values() else ""

        return Row(label, value, partial(self._record, entry), about, gate=Gate(cache(reason)))

    def _record(self, entry: log.LogEntry) -> None:
        session = self.app.session
        if entry in self._style.advances().values():
            comrades = comrades_of(session, session.roster.read(), self.key)
            if refusal := self._style.refusal(careers.with_entry(self.character, entry), comrades):
                raise MusterError(refusal)
        self.app.tell(careers.record(session, [self.key], entry)[0].history[-1].text)
        self.refresh_page()

    def _career_rows(self) -> Iterator[Row]:
        character, kensai = self.character, self.rules.kensai_kami
        offers = []
        for skill in figures.skills_on_record(character):
            level, held = character.level(skill) + 1, character.skill_points.get(skill, 0)
            price = improvement_price(character, skill, level)
            value = f"{held:>2}/{price.skill_points} SP, {price.adventure_points} AP"
            about = f"Level {level} takes {price.skill_points} Skill Points in it, and {price.adventure_points} AP."
            offers.append(self._buying(f"{skill} {level}", value, log.Improve(kind="improve", skill=skill), about))
        edge = log.RaiseEdge(kind="edge")
        offers.append(
            self._buying(f"Edge {character.edge + 1}", f"{edge_price(character)} AP", edge, "One more reroll.")
        )
        if not (character.kensai_kami or kensai.disabled):
            offers.append(
                self._buying(f"Attend the {kensai.name}", "", log.AttendKensaiKami(kind="kensai-kami"), kensai.about)
            )
        offers += [self._buying(label, "", entry, self._style.name) for label, entry in self._style.advances().items()]

        affordable = [row for row in offers if not row.gate.reason()]
        yield heading("You can afford", "" if affordable else "nothing yet")
        yield from affordable
        yield heading("Record")
        for kind in entry_kinds(self.app.session.settings.get("style")):
            yield Row(f"{kind.title}…", act=partial(self._ask_for, kind), detail=kind.about)
        yield heading("Not yet", "Skill Points held and needed")
        yield from (row for row in offers if row.gate.reason())

    def _ask_for(self, kind: EntryKind) -> None:
        self.app.push_screen(entry_form(self.app, kind, [self.character]))

    def _log_rows(self) -> Iterator[Row]:
        history, flaws = self.character.history, self._style.flaws(self.character)
        yield heading("Newest first", "Enter takes an entry back") if history else Row("The log is empty")
        for index, event in reversed(list(enumerate(history))):
            flaw = event.flaw or flaws.get(index, "")
            label, detail = f"{'! ' * bool(flaw)}{event.date} {event.text}", event.text
            detail += f"\nIt does not hold: {flaw}" * bool(flaw)
            yield Row(label, "", partial(self._take_back, index), detail, key=index, style="warning" * bool(flaw))

    def _take_back(self, index: int) -> None:
        text = f"{self.character.history[index].text}\n\nLater entries stay, and are flagged if they no longer hold."
        answers = {"Take it back": partial(careers.take_back, self.app.session, self.character, index), "Keep it": None}
        self.app.push_screen(Ask("Take this back?", text, answers))

    def _detail_rows(self) -> Iterator[Row]:
        def change(edit: Callable[[Build], Build]) -> None:
            characters.change(self.app.session, [self.key], lambda character: edit(character.build))
            self.refresh_page()

        character = self.character
        yield from (Row(f"! {mark}", detail=mark, style="warning") for mark in figures.marks(character))
        yield from detail_rows(self.app, character, change)
        yield from waiver_rows(self.app, character, change)
        if lines := [*figures.standing_modifiers(character), *figures.regiment_rules(character)]:
            yield from [heading("Rules to remember"), *(Row(line, detail=line) for line in lines)]
        yield heading("Where every figure comes from")
        yield from (Row(line, detail=line) for line in figures.explain_all(character))

    def action_edit(self) -> None:
        self.app.push_screen(Wizard(Editor.opening(self.app.session, self.key)))

    def action_print(self) -> None:
        self.app.push_screen(print_form(self.app, [self.character]))

    def action_export(self) -> None:
        self.app.push_screen(export_form(self.app, [self.character]))
