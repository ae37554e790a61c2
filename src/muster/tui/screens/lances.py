"""A force as lances of pilots."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.widgets import OptionList

from muster.character import figures
from muster.character.model.character import Character
from muster.forces.force import Lance, Place
from muster.forces.order import OrderOfBattle, describe_battle_value, describe_tonnage, tonnage
from muster.tui.shell.look import ACCENT, HEADING, MUTED, WARNING


def lance_facts(order: OrderOfBattle, lance: Lance) -> str:
    pilots = order.in_lance(lance)
    if not tonnage(pilots):
        return ""
    return " · ".join(
        filter(None, [order.weight_of(lance), f"{describe_tonnage(pilots)} t", f"BV {describe_battle_value(pilots)}"])
    )


def condition_of(pilot: Character) -> str:
    if pilot.status != "active":
        return pilot.status
    return "wounded" if pilot.wounds.boxes or pilot.injuries else ""


def seat_row(order: OrderOfBattle, place: Place, *, is_brief: bool = False) -> RenderableType:
    row = Table.grid(expand=True, padding=(0, 1))
    row.add_column(width=1)
    row.add_column(ratio=5, no_wrap=True)
    row.add_column(width=4, no_wrap=True)
    row.add_column(ratio=4, no_wrap=True)
    if not is_brief:
        row.add_column(width=6, justify="right")
    pilot = order.at(place)
    if pilot is None:
        row.add_row("", Text("Vacant", WARNING))
        return row
    name = Text(pilot.build.name if is_brief else figures.full_name(pilot), "bold" if pilot.build.kind == "pc" else "")
    if notes := list(filter(None, [condition_of(pilot), *figures.short_marks(pilot)])):
        name = Text.assemble((f"[{notes[0]}] ", WARNING), name)
    command = ""
    if order.command_at(place):
        command = "★" if pilot is order.commander else "☆"
    cells = [Text(command), name, Text(str(figures.pilot_skills(pilot))), Text(pilot.mech or "on foot")]
    if not is_brief:
        value = figures.battle_value(pilot)
        cells.append(Text(f"{value:,}" if value else ""))
    row.add_row(*cells, style="" if pilot.status == "active" else "dim")
    return row


def force_summary(order: OrderOfBattle, *, is_brief: bool = True, most_lances: int = 9) -> RenderableType:
    parts: list[RenderableType] = [Text(order.force.name, HEADING), Text(order.facts(), MUTED)]
    for number, lance in enumerate(order.force.lances[:most_lances]):
        parts += ["", Text(order.title_of(lance), ACCENT)]
        parts += [seat_row(order, Place(number, seat), is_brief=is_brief) for seat in range(len(lance.seats))]
    if len(order.force.lances) > most_lances:
        parts += ["", Text(f"And {len(order.force.lances) - most_lances} more.", MUTED)]
    return Group(*parts)


class LanceCard(OptionList):
    """A click only moves the cursor, so that a button can then act on that pilot."""

    BINDINGS = [
        Binding("enter", "screen.open", show=False),
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
        Binding("pageup", "screen.to_lance(-1)", show=False),
        Binding("pagedown", "screen.to_lance(1)", show=False),
    ]

    def __init__(self, number: int) -> None:
        super().__init__(classes="panel")
        self.number = number

    @property
    def place(self) -> Place:
        return Place(self.number, self.highlighted or 0)

    def show(self, order: OrderOfBattle) -> None:
        lance, at = order.force.lances[self.number], self.highlighted or 0
        self.border_title, self.border_subtitle = Text(order.title_of(lance)), Text(lance_facts(order, lance))
        self.set_options(seat_row(order, Place(self.number, seat)) for seat in range(len(lance.seats)))
        self.highlighted = at

    async def action_step(self, by: int) -> None:
        if 0 <= self.place.seat + by < self.option_count:
            self.highlighted = self.place.seat + by
        else:
            await self.run_action(f"screen.to_lance({by})")

    def on_click(self, event: events.Click) -> None:
        if event.chain == 2:
            self.app.call_later(self.app.run_action, "open", self.screen)
