"""The grid of priorities, with every trade in view."""

from collections.abc import Hashable, Iterator
from functools import partial

from textual.content import Content

from muster.character.choices.basics import PRIORITY_LEVELS, PriorityChoices, PriorityOption, RaceOption
from muster.rules.prose.articles import race_lines
from muster.rules.schema.base import COLUMN_NAMES, COLUMNS, WEIGHT_CLASSES, Column
from muster.text import counted
from muster.tui.kit.choices import Choice, gap
from muster.tui.kit.text import CHIP, CHOSEN, MUTED, TextLine, chip, clickable, fixed, side_by_side, styled, wrapped
from muster.tui.wizard.list_step import ListStep

_ABOUT: dict[Column, str] = {
    "race": "An ordinary human needs 0. Only the Clans' bred warriors need more.",
    "attributes": "Points for body and mind. They set every number that you roll against.",
    "skills": "Points for a school, and for more skills. The best schools cost the most.",
    "advantages": "Points for luck, talent, rank and friends. Some schools charge one for admission.",
    "mech": "The size of your war machine. Heavier is tougher and better armed, but slower.",
}
_LABEL = 11
_BIRTH = "birth"


def _cell_width(width: int) -> int:
    return max(1, (width - _LABEL) // len(PRIORITY_LEVELS) - 1)


def _headings(width: int) -> list[TextLine]:
    names = {min(PRIORITY_LEVELS): " least", max(PRIORITY_LEVELS): " most"}
    cells = (f"{level}{names.get(level, '')}".center(_cell_width(width)) for level in PRIORITY_LEVELS)
    return [" " * (_LABEL + 1) + " ".join(cells)]


def _about(pointed: Column, width: int) -> list[TextLine]:
    """Explain the levels, the one pointed at first."""
    others = (styled(f"{COLUMN_NAMES[column]}: {_ABOUT[column]}", MUTED) for column in COLUMNS if column != pointed)
    return [_ABOUT[pointed], *others]


def _chip_style(option: RaceOption) -> str:
    if option.selected:
        return CHOSEN
    return MUTED if option.reason else CHIP


class PrioritiesStep(ListStep):
    STEP, TITLE, SHORT = "priorities", "Priorities", "Prior."
    MORE = "shift+↓ more"
    QUESTION = "What matters most?"
    GUIDE = "Click a cell, or use ← → or a digit."

    def on_mount(self) -> None:
        self.table.headings.display = True
        self.table.headings.paint(_headings)

    def first_cursor(self) -> Hashable:
        return "attributes"

    def hint(self) -> str:
        """The hint, which explains more on a screen too short for the pane."""
        choice = self.list.current
        if choice is None or self.is_tall:
            return self.GUIDE
        return f"{next(iter(choice.about(0)))} {self.GUIDE}"

    def choices(self) -> Iterator[Choice]:
        choices = PriorityChoices(self.build, self.rules)
        rule = "Each column is used once, so two rows swap"
        if self.rules.options.flexible_priorities:
            spent = sum(getattr(self.build.priorities, column) or 0 for column in COLUMNS)
            rule = f"{spent} of {self.rules.priorities.flexible_total} points spent"
        if rule != self.table.border_subtitle:
            self.table.border_subtitle = rule
        for column in COLUMNS:
            # The names of races take two lines.
            height = 2 if column == "race" else 1
            if self.is_tall:
                height = 3
            options = [choices.priority(column, level) for level in PRIORITY_LEVELS]
            level = getattr(self.build.priorities, column)
            keys = self.dial({option.level: option for option in options}, -1 if level is None else level)
            paint = partial(self._row, COLUMN_NAMES[column], options, height)
            yield Choice(
                column,
                paint,
                None,
                COLUMN_NAMES[column],
                partial(_about, column),
                keys=keys | {"enter": self.to_next_button},
                height=height,
            )
            yield gap()
        yield self._birth(choices.races())

    def _gives(self, column: Column, level: int) -> str:
        if column == "race":
            races = {name: self.rules.races[name].priority for name in self.rules.races.offered}
            return max((name for name in races if races[name] <= level), key=races.__getitem__, default="none")
        if column == "mech":
            return ("none", *WEIGHT_CLASSES)[level]
        points = getattr(self.rules.priorities, column)[level]
        return counted(points, "point") if points else "none"

    def _row(self, name: str, options: list[PriorityOption], height: int, width: int) -> list[Content]:
        room = _cell_width(width)
        above = [""] if height > 2 else []
        cells: list[list[TextLine]] = [
            [*above, styled(name, "bold")],
            *(self._cell(option, room, height) for option in options),
        ]
        return side_by_side(cells, [_LABEL, *[room] * len(options)], gap=1)

    def _cell(self, option: PriorityOption, width: int, height: int) -> list[TextLine]:
        text = self._gives(option.column, option.level)
        style = "on $surface"
        if option.selected:
            text, style = f"[{text}]" if self.app.no_color else text, CHOSEN
        elif option.reason:
            text, style = f"× {text}", MUTED
        lines = [line.plain.strip() for line in wrapped([text], width)][:2]
        if height > 2:
            lines = ["", *lines]
        lines = [*lines, ""][:height]
        return [clickable(styled(line.center(width), style), str(option.level)) for line in lines]

    def _birth(self, races: list[RaceOption]) -> Choice:
        def paint(width: int) -> list[TextLine]:
            chips = [chip(race.race, str(place), _chip_style(race)) for place, race in enumerate(races)]
            return [
                (styled("Born as".ljust(_LABEL + 1), "bold") + Content(" ").join(chips)).truncate(width, ellipsis=True)
            ]

        race = self.rules.races.get(self.build.race)
        at = next((place for place, option in enumerate(races) if option.selected), -1)
        about = fixed(race.about, *race_lines(race, self.rules)) if race else fixed("")
        return Choice(_BIRTH, paint, None, self.build.race, about, keys=self.dial(dict(enumerate(races)), at))
