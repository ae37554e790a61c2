"""The editor's search: part of a name finds a skill, an advantage or a machine to add."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from muster.character.engine.figures import pilot_skills
from muster.character.engine.issue import issue_for
from muster.character.model.character import Character
from muster.character.model.reading import detail_names
from muster.rules.schema.base import LONGEST_NAME
from muster.rules.schema.creation import Advantage
from muster.tui.forms.details import own_skill_form
from muster.tui.forms.machines import MachinePicker, machine_choice
from muster.tui.kit import fields
from muster.tui.kit.choices import Choice, pick
from muster.tui.kit.form import Form
from muster.tui.kit.page import AppContext
from muster.tui.kit.picker import Menu

_MOST_MACHINES = 50


@dataclass
class Additions:
    """The choices for a character. The screen supplies what is done with each."""

    context: AppContext
    character: Character
    take_skill: Callable[[str], None]
    take_advantage: Callable[[str], None]
    take_machine: Callable[[str], None]

    def skills(self) -> Iterator[Choice]:
        """Those held come first, as the quick way to their rows; then those that go with their kind of machine."""
        character, table = self.character, self.character.rules.skills
        pilot = pilot_skills(character)
        kind = pilot.gunnery_skill.partition("/")[2]
        own = (each for each in table.offered if each == pilot.piloting_skill or each.endswith(f"/{kind}"))
        for skill in dict.fromkeys([*character.levels, *own, *table.offered]):
            rule, level = table.entry(skill), character.level(skill)
            choice = pick(skill, partial(self.take_skill, skill), f"level {level}" if level else "skill")
            yield _described(choice, rule.about if rule else "", table.names.spellings(skill))
        label, ask = "A Special Interest or Career of your own…", self._ask_for_subject
        yield _described(pick(label, ask, "skill"), "Poetry, say, or years as a cook.", ["SI"])

    def skill_as_typed(self, typed: str) -> list[Choice]:
        """A skill with a subject of the user's own, as a sheet prints it: "SI: Poetry"."""
        skill = self.character.rules.skills.names.find(typed[:LONGEST_NAME]) if ":" in typed else None
        return [pick(skill, partial(self.take_skill, skill), "skill")] if skill else []

    def _ask_for_subject(self) -> None:
        self.context.show(own_skill_form(self.character.rules, lambda skill: partial(self.take_skill, skill)))

    def advantages(self) -> Iterator[Choice]:
        table = self.character.rules.advantages
        for name in table.offered:
            rule = table[name]
            act = partial(self._ask_for_detail, name, rule) if rule.detail else partial(self.take_advantage, name)
            choice = pick(f"{name}…" if rule.detail else name, act, "advantage")
            yield _described(choice, rule.about, table.names.spellings(name))

    def _ask_for_detail(self, name: str, rule: Advantage) -> None:
        def take(detail: str) -> None:
            self.take_advantage(f"{name} ({detail})")

        if rule.detail == "subject":
            field = fields.line("detail", "With whom, or where", hint=", ".join(rule.subjects))
            self.context.show(Form(name, [field], lambda values: partial(take, values["detail"]), "Add"))
            return
        held = self.character.levels if rule.detail == "skill" else ()
        details = dict.fromkeys([*held, *detail_names(rule, self.character.rules).names])
        self.context.show(Menu(f"{name}: which {rule.detail}?", (pick(each, partial(take, each)) for each in details)))

    def no_machine(self) -> Choice:
        return _described(pick("No machine", partial(self.take_machine, "")), "On foot.", ["none"])

    def machines_fitting(self, typed: str) -> list[Choice]:
        machines = self.character.rules.machines
        return [machine_choice(machines, name, self.take_machine) for name in machines.search(typed)[:_MOST_MACHINES]]

    def machine_picker(self) -> MachinePicker:
        character = self.character
        usual = [*filter(None, [character.mech]), *issue_for(character, character.mos or character.mos_by_skills())]
        machines = character.rules.machines
        usual = [name for name in usual if name in machines]
        return MachinePicker("Change the machine", machines, self.take_machine, usual=usual, others=[self.no_machine()])


class SkillSearch(Menu):
    """When nothing in the list fits, it offers the skill that is being typed."""

    def __init__(self, title: str, choices: Iterable[Choice], additions: Additions, typed: str = "") -> None:
        super().__init__(title, choices, typed=typed)
        self._additions = additions

    def fitting(self, typed: str) -> list[Choice]:
        return super().fitting(typed) or list(map(self.closing, self._additions.skill_as_typed(typed)))


class FindAnything(SkillSearch):
    """The editor's search, in which machines come after skills and advantages."""

    def fitting(self, typed: str) -> list[Choice]:
        machines = self._additions.machines_fitting(typed) if len(typed) > 1 else []
        return [*super().fitting(typed), *map(self.closing, machines)]


def _described(choice: Choice, about: str, aliases: list[str]) -> Choice:
    """Only names are searched: a word of a description would find some other skill, for Enter to add."""
    choice.about, choice.aliases, choice.mentions = (lambda width: [about]), aliases, ()
    return choice
