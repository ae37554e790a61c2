"""Drawing a person: a name, a height and weight, and the line to play them by."""

from functools import cache

from muster.character.engine.figures import officer_grade
from muster.character.life.grammar import FEMALE, MALE, known_gender
from muster.character.life.lore import Casting, lore_of
from muster.character.model.character import Character
from muster.dice import Dice
from muster.rules.schema.factions import Lore
from muster.search import plain

_OWN_PEOPLE_IN_A_REGIMENT = 4
"""Times as many as all the others together."""
_BLOODNAMED_PERCENT = 2
_BLOODNAMED_PERCENT_A_GRADE = 20
"""So that a Star Colonel, the fifth grade of officer, always has one."""


def peoples_of(character: Character) -> list[str]:
    """Those of the character's faction, the most numerous first."""
    shares = _shares(character, lore_of(character))
    return sorted(shares, key=lambda people: -shares[people])


def draw_people(character: Character, lore: Lore, casting: Casting, asked: str = "") -> str:
    """Draw the people whose names a character has.

    Any people may be `asked` for, even one that is rare in the faction.
    """
    rules = character.rules
    if asked:
        return rules.peoples.names.require(asked)
    shares = _shares(character, lore)
    regiment = rules.regiments.get(character.posting.regiment or "")
    if regiment and rules.peoples.allows(regiment.people) and not character.is_clan:
        shares[regiment.people] = _OWN_PEOPLE_IN_A_REGIMENT * sum(shares.values())
    return casting.dice.weighted(shares)


def _shares(character: Character, lore: Lore) -> dict[str, float]:
    rules = character.rules
    shares = {people: share for people, share in lore.peoples.items() if share and rules.peoples.allows(people)}
    return shares or dict.fromkeys(rules.peoples, 1.0)


def draw_name(character: Character, lore: Lore, casting: Casting, people: str, gender: str) -> str:
    names = character.rules.peoples[people]
    given = {FEMALE: names.female, MALE: names.male}.get(known_gender(gender), names.female + names.male)
    name = casting.unused(lambda: f"{casting.deal(given)} {casting.deal(names.family)}".strip())
    if not names.family and _has_won_bloodname(character, casting):
        name = f"{name} {casting.deal(lore.bloodnames)}".strip()
    return name


def _has_won_bloodname(character: Character, casting: Casting) -> bool:
    if character.build.role or not (character.is_clan and character.faction.clan):
        return False
    percent = _BLOODNAMED_PERCENT + _BLOODNAMED_PERCENT_A_GRADE * officer_grade(character)
    return casting.dice.between(1, 100) <= percent


def gender_of_name(character: Character) -> str:
    """What the given name tells, if the lists agree on it."""
    first, _, rest = plain(character.build.name).partition(" ")
    peoples = character.rules.peoples.values()
    is_given = any(first in _folded(people.female) | _folded(people.male) for people in peoples)
    is_family = any(first in _folded(people.family) for people in peoples)
    given = rest if is_family and not is_given else first  # As in "Sato Hanako".
    is_female = any(given in _folded(people.female) for people in peoples)
    is_male = any(given in _folded(people.male) for people in peoples)
    if is_female == is_male:
        return ""
    return FEMALE if is_female else MALE


def people_of_name(character: Character, lore: Lore) -> str:
    family = plain(character.build.name.rpartition(" ")[2])
    peoples = character.rules.peoples
    return next((people for people in _shares(character, lore) if family in _folded(peoples[people].family)), "")


@cache
def _folded(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(plain, names))


_ORDINARY_BLD = 4
# In centimetres.
_HEIGHTS = {FEMALE: 165, MALE: 177, "": 171}
_HEIGHT_A_BLD = 3
_HEIGHT_SPREAD = 7
# In kilograms for each square metre of height.
_SLIGHTEST_BULK = 18.0
_BULK_A_BLD = 1.4
_BULK_SPREAD = 0.05


def draw_stature(character: Character, lore: Lore, dice: Dice) -> dict[str, str]:
    """The build's `height` and `weight`."""
    build = character.build
    bld = character.attributes["bld"] or _ORDINARY_BLD
    height = _HEIGHTS[known_gender(build.gender)] + lore.extra_height.get(build.race, 0)
    height += _HEIGHT_A_BLD * (bld - _ORDINARY_BLD) + dice.between(-_HEIGHT_SPREAD, _HEIGHT_SPREAD)
    bulk = dice.vary(_SLIGHTEST_BULK + _BULK_A_BLD * bld, _BULK_SPREAD)
    return {"height": f"{height} cm", "weight": f"{round(bulk * (height / 100) ** 2)} kg"}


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
    if role := character.role:
        required.update(role.skills, role.sidelines)
    chosen = [skill for skill in character.levels if skill not in required]
    return [skill.removeprefix(_INTEREST) for skill in chosen if skill.startswith(_INTEREST)]
