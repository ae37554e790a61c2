"""The editor's rows: each figure with its − and +, what it was, and what follows from it."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from string import digits
from typing import NamedTuple

from textual import events, on
from textual.content import Content

from muster.character.engine.service import skills_lacking
from muster.character.engine.set_figures import MOST_EDGE, attribute_range, held_as, level_range
from muster.character.model.character import Character, HeldAdvantage
from muster.rules.schema.base import ATTRIBUTES, CHARACTERISTICS, Attribute, Characteristic
from muster.text import listed
from muster.tui.kit.choices import Choice, ChoiceList, gap, heading
from muster.tui.kit.numbers import TypedDigits
from muster.tui.kit.text import ACCENT, MUTED, Act, chip, fixed, labelled, spread, styled

_REMOVING = ("delete", "backspace")

SetFigure = Callable[..., None]
"""Takes the keys of a `SetFigures` entry."""


class Dial(NamedTuple):
    """A number that the arrows, − and +, and typed digits change."""

    value: int
    allowed: range
    turn_to: Callable[[int], None]
    aim_at: Callable[[int], None] | None = None
    """Takes a number that is typed with a + after it, as a skill's roll is written."""


class FigureList(ChoiceList):
    """A list in which typed digits set the figure under the cursor."""

    HAS_MARKS = False

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.dials: Mapping[Hashable, Dial] = {}
        self._digits = TypedDigits()
        self._typed, self._value_before = "", 0
        """The digits that were typed in a row, and the figure that they replaced."""

    async def on_key(self, event: events.Key) -> None:
        key = self.current.key if self.current else None
        dial = self.dials.get(key)
        if dial and event.key in tuple(digits):
            self._take_digit(key, dial, event.key)
            return
        if dial and dial.aim_at and self._typed and event.key == "plus":
            event.stop()
            event.prevent_default()
            dial.turn_to(self._value_before)  # Which stands if no level gives that roll.
            dial.aim_at(int(self._typed[-2:]))
        self._end_number()

    def _take_digit(self, key: Hashable, dial: Dial, digit: str) -> None:
        if not self._typed:
            self._value_before = dial.value
        self._typed += digit
        number = self._digits.add(int(digit), key, dial.allowed[-1])
        dial.turn_to(number)
        if number in dial.allowed and dial.value not in dial.allowed:  # Five digits fill in five blank attributes.
            self.action_cursor_down()

    @on(events.MouseDown)
    @on(events.Blur)
    def _end_number(self) -> None:
        self._digits.end()
        self._typed = ""


@dataclass
class FigureRows:
    before: Character | None
    """None for a character who is new, and so was nothing before."""
    after: Character
    set_figure: SetFigure
    set_target: Callable[[str, int], None]

    def __post_init__(self) -> None:
        self.dials: dict[Hashable, Dial] = {}

    def person(self, change_machine: Act, add_advantage: Act) -> Iterator[Choice]:
        yield heading("Attributes")
        for name, characteristic in zip_longest(ATTRIBUTES, CHARACTERISTICS):
            yield self._attribute(name, characteristic)
        yield self._edge()
        yield gap()
        yield heading("Machine")
        yield self._machine(change_machine)
        yield gap()
        yield heading("Advantages")
        dropped = (held for held in (self.before or self.after).advantages if not held_as(self.after, str(held)))
        yield from map(self._advantage, self.after.advantages)
        yield from map(self._dropped, dropped)
        yield _adding("Add an advantage…", add_advantage)

    def skills(self, names: list[str], add_skill: Act) -> Iterator[Choice]:
        yield heading("Skills", "level, roll")
        yield from map(self._skill, names)
        yield _adding("Add a skill…", add_skill)

    def _dialled(self, key: Hashable, title: str, dial: Dial, paint: Callable[[int], Content], about: str) -> Choice:
        self.dials[key] = dial
        less, more = partial(dial.turn_to, dial.value - 1), partial(dial.turn_to, dial.value + 1)
        keys = {"left": less, "minus": less, "right": more, "plus": more, "equals_sign": more}
        if 0 in dial.allowed:
            keys |= dict.fromkeys(_REMOVING, partial(dial.turn_to, 0))
        return Choice(key, lambda width: [paint(width)], None, title, fixed(about), keys=keys)

    def _was(self, figure: Callable[[Character], object]) -> Content:
        is_changed = self.before is not None and figure(self.before) != figure(self.after)
        return styled(f"was {figure(self.before)}" if self.before and is_changed else "", ACCENT)

    def _attribute(self, name: Attribute, characteristic: Characteristic | None) -> Choice:
        after, value = self.after, self.after.attributes[name]
        dial = Dial(value, attribute_range(after), lambda new: self.set_figure(attributes={name: new}))
        left = Content.assemble(
            f"{name.upper():<5}", _dial(value or "–"), " ", self._was(lambda each: each.attributes[name])
        )
        right = Content()
        if characteristic:
            right = labelled(characteristic.title(), self._roll(characteristic, after.characteristic(characteristic)))
        rule = after.rules.attributes[name]
        above = f" The rules stop at {after.highest[name]}." if value > after.highest[name] else ""
        return self._dialled(name, rule.name, dial, partial(spread, left, right), f"{rule.about}{above}")

    def _roll(self, characteristic: Characteristic, target: int) -> str:
        """A target is not known until its attributes are."""
        feeding = getattr(self.after.rules.characteristics, characteristic)
        return f"{target:>2}+" if all(self.after.attributes[name] for name in feeding) else "  –"

    def _edge(self) -> Choice:
        dial = Dial(self.after.edge, range(MOST_EDGE + 1), lambda new: self.set_figure(edge=new))
        line = Content.assemble("Edge ", _dial(dial.value), " ", self._was(lambda each: each.edge))
        return self._dialled("edge", "Edge", dial, lambda width: line, "Each point buys a reroll.")

    def _machine(self, change: Act) -> Choice:
        machine = self.after.machine
        name = styled(machine.name, ACCENT if self._was(lambda each: each.mech) else "") if machine else "None"
        about = fixed("Enter chooses a machine.")
        if machine and (lacking := skills_lacking(self.after, machine)):
            about = fixed(f"Untrained for it: add {listed(lacking, 'and')}.")
        elif machine:
            about = fixed(f"{machine.name}: {machine.summary or 'printed by name'}.")
        remove: Act = partial(self.set_figure, mech="")
        keys = {"enter": change} | dict.fromkeys(_REMOVING, remove)
        line = partial(spread, name, chip("Change…", "enter"))
        return Choice("machine", lambda width: [line(width)], change, "Machine", about, keys=keys)

    def _advantage(self, held: HeldAdvantage) -> Choice:
        key, drop = (held.name, held.detail), partial(self.set_figure, dropped_advantages=[str(held)])
        is_changed = self._was(lambda each: str(held_as(each, str(held))))
        name, cross = styled(held, ACCENT if is_changed else ""), chip("×", "delete")
        about = f"{held}. {held.rule.about}"
        if held.rule.levels is None:
            keys = dict.fromkeys(_REMOVING, drop)
            return Choice(key, lambda width: [spread(name, cross, width)], None, held.name, fixed(about), keys=keys)

        def turn_to(level: int) -> None:
            if level:
                self.set_figure(advantages=[_at_level(held, level)])
            else:
                drop()

        chips = Content.assemble(chip("−", "left"), " ", chip("+", "right"), " ", cross)
        dial = Dial(held.level, range(held.rule.levels + 1), turn_to)
        return self._dialled(key, held.name, dial, partial(spread, name, chips), about)

    def _dropped(self, held: HeldAdvantage) -> Choice:
        keep = partial(self.set_figure, advantages=[_at_level(held, held.level)])
        line = partial(spread, styled(held, f"strike {MUTED}"), chip("Keep", "enter"))
        about = fixed(f"{held} is dropped when you save. Enter keeps it.")
        return Choice(("dropped", str(held)), lambda width: [line(width)], None, held.name, about, keys={"enter": keep})

    def _skill(self, skill: str) -> Choice:
        after, level = self.after, self.after.level(skill)
        aim_at = partial(self.set_target, skill)
        dial = Dial(level, level_range(after.rules), lambda new: self.set_figure(skills={skill: new}), aim_at)
        characteristic = after.characteristic_of(skill)
        roll = self._roll(characteristic, after.target(skill)) if level else "  –"
        was = self._was(lambda each: each.level(skill))
        right = Content.assemble(was and was + " ", _dial(level), (f" {roll}", "bold"))
        rule = after.rules.skills.entry(skill)
        about = f"{skill} ({characteristic.title()}). {rule.about if rule else ''}"
        name = styled(skill, "" if level else MUTED)
        return self._dialled(("skill", skill), skill, dial, partial(spread, name, right), about)


def _at_level(held: HeldAdvantage, level: int) -> str:
    """As `set` reads it. What stands in brackets after a title must name its level."""
    return str(replace(held, level=level, detail="" if held.rule.level_names else held.detail))


def _dial(value: object) -> Content:
    return Content.assemble(chip("−", "left"), (f"{value:^3}", "bold"), chip("+", "right"))


def _adding(label: str, act: Act) -> Choice:
    about = "Or type part of its name, on any row."
    return Choice(label, fixed(styled(label, MUTED)), act, label, fixed(about))
