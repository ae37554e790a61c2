from textual.app import App
from textual.widgets import OptionList


class BareList(App):
    def compose(self):
        yield OptionList(*(f"Row {number}" for number in range(80)))


BareList().run()
