"""A force as lances of pilots."""

from functools import partial

from textual import events
from textual.binding import Binding
from textual.content import Content

from muster.forces.force import SeatIndex
from muster.sheet.force import ForceSheet, SeatLine
from muster.text import dotted, joined
from muster.tui.kit.choices import Choice, RowList
from muster.tui.kit.text import (
    ACCENT,
    HEADING,
    MUTED,
    WARNING,
    Columns,
    TableColumn,
    TextLine,
    stacked,
    styled,
)

_MOST_LANCES = 9
_SEAT = Columns(
    TableColumn("", 1),
    TableColumn("Pilot"),
    TableColumn("G/P", 4),
    TableColumn("Machine"),
    TableColumn("BV", 6, True, 52),
)


def seat_row(force: ForceSheet, seat: SeatLine, width: int) -> list[Content]:
    pilot = seat.pilot
    if pilot is None:
        return _SEAT.row(["", styled("Vacant", WARNING)], width)
    name = styled(pilot.full_name if width >= 52 else pilot.name, "bold" if pilot.kind == "pc" else "")
    condition = pilot.fate or ("wounded" if pilot.wounds.boxes or pilot.injuries else "")
    if note := joined(condition and f"[{condition}]", pilot.short_marks and "!", by=" "):
        name = styled(f"{note} ", WARNING) + name
    command = ("★" if pilot is force.commander else "☆") if seat.post else ""
    machine = pilot.machine_name or "on foot"
    lines = _SEAT.row([command, name, str(pilot.pilot), machine, pilot.battle_value_text], width)
    return [line.stylize("dim") for line in lines] if pilot.fate else lines


def force_summary(force: ForceSheet, width: int) -> list[TextLine]:
    blocks: list[list[TextLine]] = [[styled(force.name, HEADING), styled(dotted(*force.facts), MUTED)]]
    for lance in force.lances[:_MOST_LANCES]:
        blocks.append(
            [styled(lance.title, ACCENT), *(line for seat in lance.seats for line in seat_row(force, seat, width))]
        )
    if len(force.lances) > _MOST_LANCES:
        blocks.append([styled(f"And {len(force.lances) - _MOST_LANCES} more.", MUTED)])
    return stacked(blocks)


class LanceCard(RowList):
    BINDINGS = [
        Binding("enter", "screen.open", show=False),
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
        Binding("pageup", "screen.to_lance(-1)", show=False),
        Binding("pagedown", "screen.to_lance(1)", show=False),
    ]

    def __init__(self, number: int) -> None:
        super().__init__()
        self.add_class("panel")
        self.number = number

    @property
    def place(self) -> SeatIndex:
        return SeatIndex(self.number, self.highlighted or 0)

    def show_lance(self, force: ForceSheet) -> None:
        def paint(seat: SeatLine, width: int) -> list[Content]:
            return self.lit(seat.place.seat, seat_row(force, seat, width))

        lance = force.lances[self.number]
        facts = dotted(lance.weight_class, lance.tons.amount and f"{lance.tons} t", f"BV {lance.battle_value}")
        facts = facts if lance.tons.amount or lance.battle_value.amount else ""
        self.border_title, self.border_subtitle = Content(lance.title), Content(facts)
        self.show(Choice(seat.place, partial(paint, seat)) for seat in lance.seats)

    async def action_step(self, by: int) -> None:
        if 0 <= self.place.seat + by < self.option_count:
            self.highlighted = self.place.seat + by
        else:
            await self.run_action(f"screen.to_lance({by})")

    async def on_click(self, event: events.Click) -> None:
        self.highlighted = event.style.meta.get("option", self.highlighted)
        if event.chain == 2:
            self.app.call_later(self.app.run_action, "open", self.screen)
