"""Names, by people and by gender."""

from muster.character.life.casting import Casting
from muster.character.life.lore import lore_of
from muster.character.life.standing import officer_grade
from muster.character.life.wording import FEMALE, MALE, known_gender
from muster.character.model.character import Character
from muster.rules.lookup import plain
from muster.rules.lore import Lore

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
    """Any people may be `asked` for, even one that is rare in the faction."""
    rules = character.rules
    if asked:
        return rules.index("people").require(asked)
    shares = _shares(character, lore)
    regiment = rules.regiments.get(character.posting.regiment or "")
    if regiment and rules.allows("people", regiment.people) and not character.is_clan:
        shares[regiment.people] = _OWN_PEOPLE_IN_A_REGIMENT * sum(shares.values())
    return casting.dice.weighted(shares)


def _shares(character: Character, lore: Lore) -> dict[str, float]:
    rules = character.rules
    shares = {people: share for people, share in lore.peoples.items() if share and rules.allows("people", people)}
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
    given = plain(character.build.name.partition(" ")[0])
    peoples = character.rules.peoples.values()
    is_female = any(given in map(plain, people.female) for people in peoples)
    is_male = any(given in map(plain, people.male) for people in peoples)
    if is_female == is_male:
        return ""
    return FEMALE if is_female else MALE


def people_of_name(character: Character, lore: Lore) -> str:
    family = character.build.name.rpartition(" ")[2]
    peoples = character.rules.peoples
    return next((people for people in _shares(character, lore) if family in peoples[people].family), "")
