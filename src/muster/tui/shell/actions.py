"""A row of buttons made from key bindings, so that the two can never disagree."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.keys import format_key
from textual.widget import Widget
from textual.widgets import Button


class ActionBar(Horizontal):
    """Each button does what its key does in `owner`. The key's letter is underlined, and the focus stays put."""

    def __init__(self, owner: Widget, *actions: str, primary: str = "", classes: str = "") -> None:
        super().__init__(classes=classes)
        self._owner, self._actions, self._primary = owner, actions, primary

    def compose(self) -> ComposeResult:
        declared = [each for kind in type(self._owner).__mro__ for each in vars(kind).get("BINDINGS", ())]
        for action in self._actions:
            binding = next(each for each in declared if isinstance(each, Binding) and each.action == action)
            yield _button(binding, is_primary=action == self._primary)

    def on_mount(self) -> None:
        self.update()

    def update(self) -> None:
        """Dims the buttons that do not apply."""
        for button in self.query(Button):
            button.disabled = not self._owner.check_action(button.name or "", ())

    def relabel(self, label: str) -> None:
        for button in self.query(Button):
            button.label = Text(label)
            button.refresh(layout=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.app.call_later(self.app.run_action, event.button.name or "", self._owner)


def _button(binding: Binding, *, is_primary: bool) -> Button:
    label = Text(binding.description)
    key = binding.key.partition(",")[0]
    if len(key) == 1 and (place := binding.description.lower().find(key.lower())) >= 0:
        label.stylize("underline", place, place + 1)
    tooltip = Text(f"{binding.tooltip} ({format_key(key)})")
    button = Button(label, "primary" if is_primary else "default", name=binding.action, tooltip=tooltip, compact=True)
    button.can_focus = False
    button.active_effect_duration = 0
    return button
