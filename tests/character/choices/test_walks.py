"""No dead ends: whatever `options` offers can end legal, and whatever it dims could not."""

import random
from itertools import product

import pytest

from muster import Dice, MusterError, Wishes, complete, evaluate, options
from muster.character.choices.advantages import AdvantageChoices
from muster.character.choices.basics import AttributeOption, PriorityOption, RaceOption
from muster.character.choices.option import Option
from muster.character.choices.school import CourseOption, PackageOption, PledgeOption, SchoolChoices
from muster.character.choices.skills import BoostOption, LevelOption, SlotOption
from muster.character.engine.rolls import due_roll, record
from muster.character.model.build import Build
from muster.character.solver.feasibility import up_to
from muster.rules.schema.base import ATTRIBUTES, COLUMNS
from tests.support import first_quick


class Walk:
    """A player who picks at random among the open choices, step by step, with any dice."""

    def __init__(self, rules, seed, on_dimmed=None):
        self.rules, self.random, self.on_dimmed = rules, random.Random(seed), on_dimmed
        self.build = Build(name="Walker")

    def choose(self, step, kind=object, wanted=lambda option: True):
        choices = [each for each in options(self.build, self.rules, step) if isinstance(each, kind) and wanted(each)]
        self.random.shuffle(choices)
        for option in choices:
            if not option.reason:
                self.build = option.build
                return True
            if self.on_dimmed:
                self.on_dimmed(step, option)
        return False

    def roll(self, step):
        call = due_roll(evaluate(self.build, self.rules), step)
        if call and not call.faces:
            highest = self.random.choice([3, 6])
            faces = tuple(self.random.randint(1, highest) for _ in range(call.throw.size))
            self.build = record(self.build, call, faces, "typed")

    def to_attributes(self):
        for column in COLUMNS:
            taken = set(dict(self.build.priorities).values())
            assert self.choose(
                "priorities", PriorityOption, lambda o, c=column, t=taken: o.column == c and o.level not in t
            )
        if self.random.random() < 0.2:
            self.choose("priorities", RaceOption)
        for name in self.random.sample(ATTRIBUTES, 5):
            least = self.random.choice([0, 3, 4, 4])
            if not self.choose(
                "attributes", AttributeOption, lambda o, n=name, low=least: o.attribute == n and o.value >= low
            ):
                assert self.choose("attributes", AttributeOption, lambda option, n=name: option.attribute == n)
        return self

    def through_school(self):
        if self.random.random() < 0.15:
            self.choose("school", PledgeOption)
        school = self.random.choice(list(self.rules.schools))
        if not self.choose("school", CourseOption, lambda option: option.course.school_id == school):
            assert self.choose("school", (CourseOption, PackageOption))
        self.roll("school")
        while evaluate(self.build, self.rules).admission == "rejected":
            assert self.choose(
                "school", wanted=lambda option: isinstance(option, CourseOption) or option.label.startswith("Get in")
            ), self.build.tables()
            self.roll("school")
        return self

    def to_the_end(self):
        for _ in range(self.random.randrange(12)):
            kind = self.random.choice([SlotOption, SlotOption, LevelOption, LevelOption, BoostOption, Option])
            self.choose("skills", wanted=lambda option, wanted=kind: type(option) is wanted)
        if self.random.random() < 0.3:
            return self
        self.roll("kensai-kami")
        for step in ("kensai-kami", "advantages", "advantages", "regiment", "regiment"):
            self.choose(step)
        self.roll("mech")
        self.choose("mech")
        return self


@pytest.mark.parametrize("batch", first_quick(1, range(10)))
def test_every_walk_through_open_choices_ends_legal(rules, batch):
    for seed in range(batch * 30, batch * 30 + 30):
        walked = Walk(rules, seed).to_attributes().through_school().to_the_end().build
        finished = complete(walked, rules, dice=Dice(seed))
        assert evaluate(finished, rules).problems == [], seed
        assert (finished.priorities, finished.attributes) == (walked.priorities, walked.attributes)
        assert walked.skills.package.items() <= finished.skills.package.items()
        assert set(walked.advantages) <= set(finished.advantages)


class LuckyDice(Dice):
    """With these, no refusal can be put down to a failed entrance roll."""

    def roll(self, count):
        return (6,) * count


@pytest.mark.parametrize("batch", first_quick(1, range(4)))
def test_nothing_dimmed_could_have_been_completed(rules, batch):
    def can_complete(build, step, seed=0):
        try:
            return evaluate(
                complete(up_to(build, rules, step), rules, Wishes(insist=True), LuckyDice(seed)), rules
            ).legal
        except MusterError:
            return False

    # The rest are closed by the order of play, such as a pledge after the roll, which a finished file cannot show.
    kinds = (CourseOption, AttributeOption, SlotOption, LevelOption)
    judged = []
    for seed in range(batch * 10, batch * 10 + 10):
        dimmed = []
        walk = Walk(rules, seed, lambda *found, into=dimmed: into.append(found))
        build = walk.to_attributes().through_school().to_the_end().build
        # Only where the open choice can be completed does a refusal say anything of the dimmed one.
        steps = {step for step in dict(dimmed) if can_complete(build, step)}
        judged += [
            (step, option)
            for step, option in dimmed
            if step in steps and isinstance(option, kinds) and "stands, unless" not in option.reason
        ]
    assert len(judged) > 50
    for step, option in random.Random(batch).sample(judged, 50):
        assert not any(can_complete(option.build, step, seed) for seed in range(3)), option.label


def brute_force(build, rules, course):
    """Whether any slots and levels make the course legal. It asks `evaluate` alone, and knows nothing of costs."""
    passing = build.training.applications[-1].replace(dice=(6, 6, 6))
    build = build.put("training", applications=(passing,))
    required = [group[0] for group in course.curriculum.required]
    others = [skill for skill in course.curriculum.electives if skill not in required]
    slots = course.package.slots
    pair = ("Gunnery/BattleMech", "Piloting/BattleMech")
    rest = [skill for skill in (*required, *others) if skill not in pair]
    for first, second in product(range(len(slots)), repeat=2):
        if first == second:
            continue
        package = dict(zip(pair, (slots[first], slots[second]), strict=True))
        package |= zip(rest, (level for at, level in enumerate(slots) if at not in (first, second)), strict=False)
        for levels in product(range(1, 7), repeat=2):
            bought = {skill: n for skill, n in zip(pair, levels, strict=True) if n > package[skill]}
            if evaluate(build.put("skills", package=package, bought=bought), rules).legal:
                return True
    return False


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_dieron_is_open_exactly_when_brute_force_finds_a_graduate(rules, seed):
    pick = random.Random(seed)
    scores = {"bld": 2, "ref": pick.randint(4, 6), "itn": pick.randint(4, 6), "lrn": pick.randint(2, 6), "cha": 2}
    build = Build(name="Oracle").put("attributes", **scores)
    build = build.put("priorities", race=1, attributes=4, mech=0, skills=2 + seed % 2, advantages=3 - seed % 2)
    key = ("dieron", "battlemech-pilot", "basic-academy")
    option = SchoolChoices(build, rules).course(rules.courses[key])
    assert (not option.reason) == brute_force(option.build, rules, rules.courses[key])


def test_an_advantage_called_too_dear_has_no_open_way_to_buy_it(rules):
    called = 0
    for seed in range(25):
        choices = AdvantageChoices(Walk(rules, seed).to_attributes().through_school().build, rules)
        held = {purchase.name for purchase in choices.build.advantages}
        for name in filter(choices.is_too_dear, rules.advantages.keys() - held):
            called += 1
            assert all(option.reason for detail in choices.details(name) for option in choices.levels(name, detail))
    assert called > 30


def test_a_mend_opens_the_choice_that_it_mends(rules):
    mended = 0
    for seed in range(6):
        build = Walk(rules, seed).to_attributes().build
        for option in options(build, rules, "school")[::5]:
            if option.reason and option.mend:
                mended += 1
                assert evaluate(complete(option.mend.build, rules, dice=Dice(seed)), rules).legal
    assert mended > 20


def test_a_dimmed_school_gives_its_reason_and_its_mend(rules):
    build = Build().put("priorities", race=0, attributes=4, skills=2, advantages=1, mech=3)
    build = build.put("attributes", bld=4, ref=6, itn=5, lrn=5, cha=5)
    key = ("wisdom", "battlemech-pilot", "advanced-university")
    option = SchoolChoices(build, rules).course(rules.courses[key])
    assert "18 skill points" in option.reason
    assert option.mend.text.startswith("raise Skills to priority 3")
