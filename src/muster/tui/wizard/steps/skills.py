"""A package's slots to fill, and then the skills worth buying."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from muster.character.choices.option import Option
from muster.character.choices.overview import is_required, skill_offer, skills_worth_buying
from muster.character.choices.skills import SkillChoices, SkillSlot
from muster.character.drafting.navigation import awaits_admission
from muster.character.engine.skills import SOURCE_NAMES
from muster.dice import chance, percent
from muster.errors import MusterError
from muster.rules.prose.terms import describe_term
from muster.rules.schema.base import CHARACTERISTICS
from muster.rules.schema.terms import Boost, SecondPackage
from muster.search import search
from muster.session.editing import Editor
from muster.sheet.explanations import explain_skill
from muster.text import counted
from muster.tui.forms.details import own_skill_form
from muster.tui.kit.choices import Choice, heading
from muster.tui.kit.page import AppContext
from muster.tui.kit.picker import Picker
from muster.tui.kit.text import (
    CHIP,
    FAINT,
    MUTED,
    WARNING,
    Act,
    Columns,
    TableColumn,
    TextLine,
    chip,
    fixed,
    gauge,
    styled,
)
from muster.tui.wizard.list_step import SearchStep

_OWN_SUBJECT = "An interest or a career of your own…"
_PIPS = 5
_TAKERS = Columns(TableColumn("Skill"), TableColumn("", 10), TableColumn("Level now", 9, right=True))


class SkillsStep(SearchStep):
    STEP, TITLE = "skills", "Skills"
    MORE = "shift+↓ more"
    QUESTION = "What did you learn?"
    GUIDE = "Each level takes 1 off the roll that you need. → buys one, ← sells it, and Enter swaps a slot's skill."
    SEARCH = "Type to find any skill"
    COLUMNS = Columns(
        TableColumn("Skill"),
        TableColumn("", 15),
        TableColumn("    Level", 15),
        TableColumn("Roll", 4, right=True),
        TableColumn("Next level", 10, right=True),
    )

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._choices = SkillChoices(self.build, self.rules)
        self._shows_all = False

    def compose(self) -> ComposeResult:
        yield Horizontal(self.search, classes="strip")
        yield from super().compose()

    def hint(self) -> str:
        if awaits_admission(self.character):
            return "Your slots are filled for you once a school has let you in: the School step has a roll to make."
        return self.with_what_next_does(self.GUIDE)

    def choices(self) -> Iterator[Choice]:
        choices = self._choices = SkillChoices(self.build, self.rules)
        if typed := self.search.value:
            yield from map(self._skill, search(typed, choices.skills, self.rules.skills.names.spellings))
            return
        slots = choices.slots()
        for source, group in groupby(slots, key=lambda slot: slot.source):
            yield heading(f"{SOURCE_NAMES[source]} slots", "already paid for")
            required_first = sorted(group, key=lambda slot: not is_required(self.character, slot.skill or ""))
            yield from (self._slot(slot, number) for number, slot in enumerate(required_first))
        yield from self._from_school()
        slotted = {slot.skill for slot in slots}
        liked = skills_worth_buying(choices, self.editor.draft.wishes, self.editor.draft.seed)
        others = [skill for skill in choices.skills if skill not in slotted]
        if not self._shows_all:
            others = [skill for skill in others if skill in liked or self.character.level(skill)]
        for name in CHARACTERISTICS:
            if section := [skill for skill in others if self.character.characteristic_of(skill) == name]:
                yield heading(f"To buy: {name}", f"from {self.character.characteristic(name)}+")
                yield from map(self._skill, section)
        yield heading("More")
        title = "Only the skills that suit you" if self._shows_all else "Show every skill"
        yield Choice("all", fixed(title), self._toggle_all, title, fixed("Or type part of a name to find one."))
        yield self._own_subject(self._choices.raising)

    def _toggle_all(self) -> None:
        self._shows_all = not self._shows_all
        self.update()

    def _from_school(self) -> Iterator[Choice]:
        choices, character = self._choices, self.character
        second = choices.second_package()
        if second or choices.has_boost:
            yield heading("From your school")
        if second:
            about = [describe_term(term, self.rules) for _, term in character.terms_of(SecondPackage)]
            yield self.choice("second", second, fixed("Buy a second package"), second.label, fixed(*about))
        if choices.has_boost:
            about = [describe_term(term, self.rules) for _, term in character.terms_of(Boost)]
            pick = partial(self._pick, "+1 to a skill", [None, *choices.skills], choices.boost, any_subject=True)
            line = Content.assemble(f"+1 to a skill: {self.build.skills.boost or 'unused'}  ", styled(" Change ", CHIP))
            yield Choice("boost", fixed(line), pick, "+1 to a skill", fixed(*about))

    def _slot(self, slot: SkillSlot, number: int) -> Choice:
        def pick() -> None:
            title = f"Which skill for this slot of level {slot.level}?"
            takers, fill = [*self._choices.takers(slot), None], partial(self._choices.fill, slot)
            self._pick(title, takers, fill, any_subject=self._choices.takes_any_skill(slot))

        if slot.skill:
            return self._skill(slot.skill, pick)
        cells: list[TextLine] = [styled(f"Empty: level {slot.level}", WARNING), styled(" Fill ", CHIP)]
        about = fixed("Enter, or a click, fills it.")
        return Choice((slot.source, number), partial(self.COLUMNS.row, cells), pick, "An empty slot", about)

    def _skill(self, skill: str, pick: Act | None = None) -> Choice:
        choices = self._choices

        def buy() -> None:
            self.turn_to(choices.raising(skill))

        def sell() -> None:
            self.turn_to(choices.lowering(skill))

        return Choice(
            skill,
            partial(self._row, skill, pick is not None),
            pick or buy,
            skill,
            partial(self._about, skill),
            keys={"right": buy, "plus": buy, "left": sell, "minus": sell},
        )

    def _row(self, skill: str, has_slot: bool, width: int) -> list[Content]:
        character, level = self.character, self.character.level(skill)
        offer, is_raisable = skill_offer(self._choices, skill), self._choices.is_raisable(skill)
        is_flagged = any(problem.subject == skill and problem.step == "skills" for problem in character.problems)
        note: TextLine = styled("required", MUTED) if is_required(character, skill) else ""
        if has_slot:
            note = Content.assemble(styled(" Swap ", CHIP), " ", note)
        dial = Content.assemble(
            chip("−", "left", CHIP if skill in self.build.skills.bought else FAINT),
            (f" {level or '–'} ", "bold" if level else MUTED),
            gauge(min(level, _PIPS), _PIPS, "●", "·"),
            " ",
            chip("+", "right", CHIP if is_raisable else FAINT),
        )
        cells: list[TextLine] = [
            styled(f"! {skill}", WARNING) if is_flagged else skill,
            note,
            dial,
            styled(f"{character.target(skill)}+", "bold") if level else "",
            styled(f"{counted(offer.cost, 'pt')}: {offer.target}+", "" if is_raisable else MUTED),
        ]
        return self.COLUMNS.row(cells, width)

    def _about(self, skill: str, width: int) -> list[TextLine]:
        character, rule = self.character, self.rules.skills.entry(skill)
        odds = percent(chance(character.throw(skill), character.target(skill)))
        problems = [styled(f"! {each.message}", WARNING) for each in character.problems if each.subject == skill]
        about = f"{rule.about} " if rule else ""
        summary = f"{about}Your odds: {odds}."
        return [*problems, summary, styled(explain_skill(character, skill), MUTED)]

    def _pick(
        self, title: str, skills: list[str | None], choose: Callable[[str | None], Option], *, any_subject: bool
    ) -> None:
        rows, cursor = [], None
        for skill in skills:
            option = choose(skill)
            required = "required" if is_required(self.character, skill or "") else ""
            cells: list[TextLine] = [
                option.label,
                styled(required, MUTED),
                str(self.character.level(skill or "") or ""),
            ]
            about = partial(self._about, skill) if skill else fixed()
            aliases = self.rules.skills.names.spellings(skill or "")
            rows.append(
                self.choice(option.label, option, partial(_TAKERS.row, cells), option.label, about, skill, aliases)
            )
            cursor = option.label if option.selected and skill else cursor
        if any_subject:
            rows.append(self._own_subject(choose))
        self.context.show(Picker(title, rows, _TAKERS, cursor))

    def _own_subject(self, choose: Callable[[str], Option]) -> Choice:
        def take(skill: str) -> Act:
            option = choose(skill)
            if option.reason:
                raise MusterError(option.reason)
            return partial(self.take, option, skill)

        def ask() -> None:
            self.context.show(own_skill_form(self.rules, take))

        return Choice("own", fixed(_OWN_SUBJECT), ask, _OWN_SUBJECT, fixed("Poetry, say, or years as a cook."))
