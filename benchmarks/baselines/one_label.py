from textual.app import App
from textual.widgets import Label


class OneLabel(App):
    def compose(self):
        yield Label("painted")


OneLabel().run()
