from collections.abc import Iterator
from functools import partial

from muster.character import figures
from muster.character.choices.rolls import entrance_odds
from muster.dice import percent
from muster.rules.describe import describe_failure
from muster.rules.schema import ATTRIBUTES, CHARACTERISTICS, Attribute
from muster.tui.widgets.rows import Lines, Row, heading
from muster.tui.wizard.step import WizardStep


class Attributes(WizardStep):
    STEP = "attributes"
    TITLE = "Attributes"
    GUIDE = "Spend attribute points with ← → or a digit. Higher attributes give lower targets, and lower is better."

    def rows(self) -> Iterator[Row]:
        character = self.character
        for name in ATTRIBUTES:
            cells = [
                self.cell(option, option.label.split()[1])
                for option in self.options("attribute")
                if option.label.startswith(name.upper())
            ]
            now, bought = character.attributes[name], getattr(self.build.attributes, name)
            value = f"save {character.saves[name]}+" if now == bought else f"becomes {now}"
            yield Row(self.rules.attributes[name].name, value, detail=partial(self._detail, name), cells=cells)
        yield heading("Targets", "lower is better")
        for each in CHARACTERISTICS:
            explained = figures.explain_characteristic(character, each)
            about = f"{explained}\nEvery {each.title()} skill rolls against this, less its level."
            yield Row(each.title(), explained.partition(" ")[2], detail=about)
        odds = list(entrance_odds(character))
        yield from [heading("Entrance rolls")] if odds else []
        for course, target, chance in odds:
            assert course.entrance
            about = f"If it fails, {describe_failure(course.entrance, self.rules)}."
            yield Row(
                course.school.label,
                f"{course.entrance.save.title():<8} {target:>2}+ {percent(chance):>6}",
                detail=about,
            )

    def _detail(self, name: Attribute) -> Lines:
        rule, characteristics = self.rules.attributes[name], self.rules.characteristics
        is_highest = self.character.attributes[name] >= self.character.highest[name] and not self.character.is_clan
        moved = [
            f"{course.school.label} {percent(chance)}"
            for course, _, chance in entrance_odds(self.character)
            if course.entrance and name in getattr(characteristics, course.entrance.save)
        ]
        return [
            f"{rule.about} Costs {rule.cost} a point.",
            figures.explain_attribute(self.character, name),
            f"Entrance odds: {', '.join(moved)}." if moved else "",
            "Passing your race's highest takes Exceptional Attribute, which is added for you." * is_highest,
            self.proposed(f"attributes/{name}"),
        ]
