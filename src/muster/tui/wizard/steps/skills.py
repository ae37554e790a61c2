from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from itertools import groupby

from rich.text import Text

from muster.character.choices.option import Judge, Option
from muster.character.choices.skills import SkillChoices, SlotKey, skills_on_offer, slots_in_order
from muster.character.evaluation.skills import SOURCE_NAMES, slots_of
from muster.character.figures import explain_skill
from muster.rules.describe import counted, describe_term
from muster.rules.terms import Boost, SecondPackage
from muster.tui import fields
from muster.tui.dialogs import Picker, fits
from muster.tui.form import Form, Values
from muster.tui.widgets.rows import Act, Cell, Gate, Lines, Row, closed, heading
from muster.tui.wizard.step import WizardStep

_OWN_SUBJECT = "A Special Interest or Career of your own…"


class Skills(WizardStep):
    STEP = "skills"
    TITLE = "Skills"
    GUIDE = "Enter changes the skill in a slot. → buys a level (level 3 costs 3 points), and ← sells it back."
    SEARCH = "Type to find a skill"

    @cached_property
    def _choices(self) -> SkillChoices:
        return SkillChoices(Judge(self.build, self.rules, "skills"))

    def rows(self) -> Iterator[Row]:
        character, search = self.character, self.wizard.browser.search
        skills = skills_on_offer(character)
        if search:
            yield from (self._skill_row(skill) for skill in skills if fits(search, skill))
            return
        slots = slots_in_order(character)
        for source, group in groupby(slots, key=lambda slot: slot[0]):
            yield heading(f"{SOURCE_NAMES[source].capitalize()} skills", "Enter changes one, → raises it")
            yield from (self._slot_row(slot, number) for number, slot in enumerate(group))
        yield from self._school_offers(skills)
        slotted = {slot[2] for slot in slots}
        for title, is_held in (("Other skills held", True), ("Skills to buy", False)):
            section = [skill for skill in skills if skill not in slotted and bool(character.level(skill)) == is_held]
            yield from [heading(title, "→ raises, ← lowers"), *map(self._skill_row, section)] if section else []
        yield Row(_OWN_SUBJECT, act=partial(self._own_subject, self._choices.raising), detail="Such as SI: Poetry.")

    def _school_offers(self, skills: list[str]) -> Iterator[Row]:
        character, boost = self.character, self.build.skills.boost
        seconds, boosts = character.having(SecondPackage), character.having(Boost)
        if seconds or boosts or boost:
            yield heading("From your school")
        for _, second in seconds:
            yield self.row(
                self._choices.second_package(), "Buy a second package", detail=describe_term(second, self.rules)
            )
        if boosts or boost:
            about = describe_term(boosts[0][1], self.rules) if boosts else "This training gives none: leave it unused."
            pick = partial(self._pick, "+1 to a skill", [None, *skills], self._choices.boost, any_subject=True)
            yield Row("+1 to a skill…", boost or "unused", pick, about)

    def _slot_row(self, slot: SlotKey, number: int) -> Row:
        source, level, skill = slot
        row = self._skill_row(skill) if skill else Row(f"(empty slot of level {level})", detail="Enter fills it.")
        rule = slots_of(self.character).get(source)
        title, choose = f"The {SOURCE_NAMES[source]} slot of level {level}", partial(self._choices.slot, slot)
        any_subject = rule is not None and rule.skills is None
        row.act = lambda: self._pick(title, [*self._choices.takers(slot), None], choose, any_subject=any_subject)
        row.gate, row.key = Gate(), skill or (source, number)
        return row

    def _skill_row(self, skill: str) -> Row:
        character, level = self.character, self.character.level(skill)
        is_flagged = any(problem.subject == skill and problem.step == "skills" for problem in character.problems)
        value = f"{character.target(skill):>2}+{' !' * is_flagged}" if level or is_flagged else ""

        def buy() -> None:
            self.change(self._choices.raising(skill).build)

        def raising() -> Gate:
            return self.gate(self._choices.raising(skill))

        def cells() -> list[Cell]:
            lower = Cell("−", gate=closed("Only levels bought with points can be sold back."))
            if skill in self.build.skills.bought:
                lower = self.cell(self._choices.lowering(skill), "−")
            return [lower, Cell(str(level), chosen=True), Cell("+", buy, gate=gate)]

        gate = Gate(lambda: raising().reason(), lambda: raising().remedy(), cache(partial(self._is_raisable, skill)))
        return Row(skill, value, buy, partial(self._detail, skill), cells=cells, gate=Gate() if level else gate)

    def _is_raisable(self, skill: str) -> bool:
        return self.rules.allows("skill", skill) and self._choices.is_raisable(skill)

    def _detail(self, skill: str) -> Lines:
        character, rule = self.character, self.rules.skill(skill)
        required = character.curriculum.required if character.curriculum else ()
        notes = [
            rule.about if rule else "",
            "Your MOS requires it." * any(skill in group for group in required),
            f"The next level costs {counted(character.bought_levels.get(skill, 0) + 1, 'point')}.",
        ]
        problems = [Text(f"! {each.message}", "warning") for each in character.problems if each.subject == skill]
        return [*problems, Text(explain_skill(character, skill), "bold"), " ".join(filter(None, notes))]

    def _pick(
        self, title: str, skills: list[str | None], choose: Callable[[str | None], Option], *, any_subject: bool
    ) -> None:
        rows = [
            self.row(choose(each), detail=partial(self._detail, each) if each else "", focus=each) for each in skills
        ]
        own = [Row(_OWN_SUBJECT, act=partial(self._own_subject, choose))] if any_subject else []
        self.app.push_screen(Picker(title, [*rows, *own]))

    def _own_subject(self, choose: Callable[[str], Option]) -> None:
        def submit(values: Values) -> Act:
            skill = self.rules.index("skill").require(f"{values['family']}: {values['subject'][:150]}")
            return self.checked(choose(skill), skill)

        families = [name for name, rule in self.rules.skills.items() if rule.takes_subject and not rule.disabled]
        if families:
            form = [fields.line("subject", "Subject", required=True), fields.one_of("family", "Kind", families)]
            self.app.push_screen(Form("A skill of your own", form, submit))
