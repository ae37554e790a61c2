"""Random walks of everything that a player can do, watched by an observer who knows only what was shown."""

import random
from contextlib import suppress

import pytest

from muster import Dice, Wishes, options
from muster.character.choices.failures import RollStands
from muster.character.solver.complete import Impossible
from tests.character.drafting.playing import resumed, starting
from tests.support import first_quick

STEPS_WITH_OPTIONS = ("priorities", "attributes", "school", "skills", "kensai-kami", "advantages", "regiment", "mech")


def on_screen(character):
    """For each step, what it shows, by the word that a report of a change to it must contain."""
    build, course = character.build, character.course
    return {
        "priorities": dict(
            zip(("Race", "Attributes", "Skills", "Advantages", "'Mech"), dict(build.priorities).values(), strict=True)
        ),
        "attributes": {name.upper(): value for name, value in build.attributes},
        "school": {course.school.label: course.key} if course else {},
        "skills": dict(character.levels),
        "advantages": {
            each.name: sorted((b.detail, b.points or 1) for b in build.advantages if b.name == each.name)
            for each in build.advantages
        },
        "regiment": {build.service.regiment: True} if build.service.regiment else {},
        "mech": {character.mech: True} if character.mech else {},
        "life": {key: getattr(build, key) for key in ("rank", "age", "callsign", "story") if getattr(build, key)},
        "kit": dict.fromkeys(build.kit.issued, True),
    }


class Player:
    def __init__(self, seed):
        self.random, self.dice = random.Random(seed), Dice(seed)
        self.editor = starting("", seed)
        self.seen, self.asked, self.trail = set(), None, []

    def act(self):
        actions = [*[self.visit, self.choose, self.next, self.roll] * 3, self.undo, self.undo, self.redo, self.fix]
        action = self.random.choice([*actions, self.finish, self.resume, self.concept, self.ask_leave])
        self.asked, self.editor.news, self.now_seen, self.has_new_concept = None, [], set(), False
        self.trail.append(action.__name__)
        with suppress(RollStands, Impossible):
            action()

    def visit(self):
        step = self.random.choice([*self.editor.steps, "school", "school"])
        self.editor.visit(step)
        self.now_seen = set(on_screen(self.editor.character)) if step == "review" else {step}

    def choose(self):
        """Closed options too: the draft must hold whatever a screen hands it."""
        step = self.editor.draft.step
        if step in STEPS_WITH_OPTIONS:
            option = self.random.choice(options(self.editor.build, self.editor.rules, step))
            self.asked = step
            self.editor.change(option.mend.build if option.mend else option.build, step)

    def next(self):
        self.editor.go_on(self.dice)

    def roll(self):
        step = self.random.choice(["school", "school", "mech"])
        if due := self.editor.due_roll(step):
            self.asked = step
            self.editor.type_dice(step, tuple(self.random.randint(1, 4) for _ in range(due.throw.size)))

    def undo(self):
        self.editor.undo()

    def redo(self):
        self.editor.redo()

    def fix(self):
        for mark in self.editor.marks[:1]:
            if fixes := self.editor.fixes(mark.step):
                self.editor.apply(self.random.choice(fixes))

    def finish(self):
        self.editor.finish(self.dice)
        self.now_seen = set(on_screen(self.editor.character))

    def resume(self):
        self.editor = resumed(self.editor)

    def concept(self):
        school = self.random.choice(["sun-zhang", "dover", "pagoda", "wisdom", "galedon", "sun-tzu"])
        from_scratch = self.random.random() < 0.5
        self.editor.choose_concept(school, Wishes(school=school), from_scratch=from_scratch)
        self.has_new_concept = True

    def ask_leave(self):
        if self.random.random() < 0.5:
            self.editor.allow_another_try("school")
        else:
            self.editor.start_applications_again()


def unreported(player, before):
    """Values on seen steps that changed with no word of it. The player may have asked for one."""
    after, news = on_screen(player.editor.character), " ".join(player.editor.news)
    silent = [
        (step, subject)
        for step in player.seen & before.keys()
        for subject, value in before[step].items()
        if after[step].get(subject) != value and subject not in news
    ]
    return [] if len(silent) == 1 and silent[0][0] == player.asked else silent


def escaped(character):
    """Entrance rolls on the ledger that failed, that no leave follows, and that the character does not bear."""
    build, found = character.build, []
    for number, roll in enumerate(build.rolls):
        kept = sum(sorted(roll.dice)[-2:])
        has_failed = roll.what.endswith(" entrance") and (kept == 2 or kept < min(roll.target, 12))
        has_leave = any(leave.what == roll.what and leave.after_rolls > number for leave in build.leaves)
        borne = build.training.applications if character.entrance_failed else build.training.applications[:-1]
        names = [(f"{character.rules.schools[each.school].name} entrance", each.dice) for each in borne]
        if has_failed and not has_leave and (roll.what, roll.dice) not in names:
            found.append(roll)
    return found


@pytest.mark.parametrize("batch", first_quick(2, range(6)))
def test_nothing_seen_changes_unreported_and_no_failed_roll_is_escaped(batch):
    failures = 0
    for seed in range(batch * 10, batch * 10 + 10):
        player = Player(seed)
        for _ in range(40):
            before = on_screen(player.editor.character)
            player.act()
            assert unreported(player, before) == [], (seed, player.trail)
            assert escaped(player.editor.character) == [], (seed, player.trail)
            player.seen |= player.now_seen
            if player.has_new_concept:  # The steps that it fills in anew are shown as lying ahead again.
                player.seen &= player.editor.draft.seen
            failures += player.editor.character.entrance_failed
        player.editor.close(keep_draft=False)
    assert failures > 0
