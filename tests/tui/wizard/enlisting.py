"""A user of the wizard."""

from contextlib import asynccontextmanager

from muster.tui.wizard.screen import Wizard
from tests.tui.driving import User, running


class Recruit(User):
    @property
    def wizard(self):
        return next(screen for screen in self.app.screen_stack if isinstance(screen, Wizard))

    @property
    def editor(self):
        return self.wizard.editor

    @property
    def build(self):
        return self.editor.build

    @property
    def step(self):
        return self.wizard.view.TITLE

    @property
    def list(self):
        screen = self.app.screen
        return screen.view.list if screen is self.wizard else screen.list

    @property
    def titles(self):
        return [choice.title for choice in self.list.choices if choice.key is not None]

    async def press(self, *keys):
        """In one burst, as a quick typist would."""
        for key in keys:
            self.app.simulate_key(key)
        await self.settle()

    async def move_to(self, title):
        """By the arrows, to the first row whose title starts so."""
        if self.step == "Concept" and self.app.screen is self.wizard and not self.list.has_focus:
            await self.press("down")
        wanted = next(place for place, each in enumerate(self.titles) if each.startswith(title))
        distance = wanted - self.titles.index(self.list.current.title)
        await self.press(*["down" if distance > 0 else "up"] * abs(distance))
        assert self.list.current.title.startswith(title)

    async def choose(self, title):
        await self.move_to(title)
        await self.press("enter")

    async def go_to(self, step):
        """By a click on the bar of steps."""
        await self.click_first(step, in_row="Concept")

    async def type_dice(self, faces):
        await self.press("r", "t", *faces, "enter")

    async def tab_to_review(self):
        for _ in range(40):
            if self.step == "Review":
                return
            await self.press("tab")
        raise AssertionError(await self.sees())


@asynccontextmanager
async def enlisting(concept="", **options):
    """With a concept, it starts on the step after that."""
    async with running(new="edit" not in options, **options) as user:
        recruit = Recruit(user.app, user.pilot)
        if concept:
            await recruit.choose(concept)
        yield recruit
