"""The line to play a character by: a manner, a flaw or a pastime, and a hook."""

from muster.character.life.casting import Casting
from muster.character.model.character import Character
from muster.rules.lore import Lore

_INTEREST = "SI: "
_MONTHS_TO_HAVE_A_PAST = 84


def draw_line(character: Character, lore: Lore, casting: Casting) -> str:
    manner = casting.deal(lore.manners)
    if interests := _own_interests(character):
        interest = casting.dice.pick(interests)
        known = lore.phrases.get(f"interest:{interest}") or lore.phrases.get("interest", ("",))
        habit = casting.deal(known, after=manner).replace("{interest}", interest.lower())
    else:
        habit = casting.deal(lore.flaws + lore.pastimes, after=manner)
    hooks = lore.hooks
    if character.months >= _MONTHS_TO_HAVE_A_PAST and not character.build.role:
        hooks += lore.veteran_hooks
    hook = casting.deal(hooks, after=f"{manner} {habit}")
    return " ".join(filter(None, [manner, habit, hook]))


def _own_interests(character: Character) -> list[str]:
    """The Special Interests that neither school nor trade asked for."""
    required = {*character.starting_levels}
    if character.curriculum:
        required.update(character.curriculum.skills)
    if role := character.rules.roles.get(character.build.role or ""):
        required.update(role.skills, role.sidelines)
    chosen = [skill for skill in character.levels if skill not in required]
    return [skill.removeprefix(_INTEREST) for skill in chosen if skill.startswith(_INTEREST)]
