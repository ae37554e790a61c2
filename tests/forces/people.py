from collections import Counter

from muster import Dice, Wishes, complete, evaluate, load_rules, read_build
from muster.forces.npc import Recruiter
from muster.forces.requests import NpcRequest

EXPERIENCES = ("Green", "Regular", "Veteran", "Elite")
GUNNERY, PILOTING = "Gunnery/BattleMech", "Piloting/BattleMech"


def npcs(count, seed=1, rules=None, **request):
    recruiter = Recruiter(rules or load_rules(), Dice(seed))
    return [recruiter.recruit(NpcRequest(**request)) for _ in range(count)]


def finished(count, wishes=None, **tables):
    """As "finish for me" makes them."""
    rules = load_rules()
    start = read_build({"name": "A", **tables}, rules)
    return [evaluate(complete(start, rules, wishes or Wishes(), Dice(seed)), rules) for seed in range(count)]


def commonest(values):
    return max(Counter(values).values())


def read_back(character):
    """As `check` judges the character's file."""
    return evaluate(read_build(character.build.tables()), character.rules)
