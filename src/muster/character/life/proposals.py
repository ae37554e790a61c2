"""Proposes a life to fit a character: all that is blank, or one thing again."""

from collections.abc import Collection
from copy import copy
from typing import Any, Literal, assert_never, get_args

from muster.character.engine.figures import school_of, specialty_id
from muster.character.kit import issue_kit
from muster.character.life.grammar import FEMALE, MALE
from muster.character.life.lore import Casting, lore_of
from muster.character.life.person import draw_line, draw_name, draw_people, draw_stature, gender_of_name, people_of_name
from muster.character.life.story import write_story
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.dice import Dice
from muster.search import words

# Each may depend on those before it.
LifeField = Literal["gender", "rank", "name", "callsign", "age", "homeworld", "build", "hook", "story"]
LIFE_FIELDS: tuple[LifeField, ...] = get_args(LifeField)

_MOST_REROLLS = 20
_GRADUATING_AGES = (20, 23)
_CLAN_GRADUATING_AGES = (19, 21)
_LEADERSHIP_FOR_A_COMMISSION = 2
_HOMELAND_PERCENT = 80


def propose_life(
    character: Character, dice: Dice, fields: Collection[LifeField] | None = None, people: str = ""
) -> Build:
    """Make up a life.

    With `fields`, those are drawn again, to something different if there is anything. Without, the blank ones.
    """
    life = _Life(character, Casting(dice), people)
    if fields is None:
        life.fill_blanks()
    for field in LIFE_FIELDS:
        if field in (fields or ()):
            life.reroll(field)
    return life.character.build


def ready_to_play(character: Character, casting: Casting, people: str = "") -> Build:
    """Fills what is blank of the life, and issues a kit if there is none."""
    life = _Life(character, casting, people)
    life.fill_blanks()
    return life.character.build if character.build.kit.issued else issue_kit(life.character, casting.dice)


class _Life:
    """A life changes no figure, so the character is kept up to date here without being evaluated again."""

    def __init__(self, character: Character, casting: Casting, people: str) -> None:
        self.character = copy(character)
        self.casting, self.dice = casting, casting.dice
        self.lore = lore_of(character)
        self.asked_people = people
        self.people = ""

    def fill_blanks(self) -> None:
        build = self.character.build
        if build.name and not build.gender:
            # A name that the player typed is given no gender at random.
            self._set({"gender": gender_of_name(self.character)})
        needless: set[LifeField] = set()
        if build.name:
            needless.add("gender")
        if self.character.rank:
            needless.add("rank")
        if not self._has_callsign():
            needless.add("callsign")
        for field in LIFE_FIELDS:
            blank = [key for key in _keys(field) if getattr(build, key) in ("", None)]
            if blank and field not in needless:
                drawn = self._draw(field)
                self._set({key: drawn[key] for key in blank})

    def reroll(self, field: LifeField) -> None:
        before = {key: getattr(self.character.build, key) for key in _keys(field)}
        for _ in range(_MOST_REROLLS):
            if (drawn := self._draw(field, again=True)) != before:
                break
        self._set(drawn)

    def _set(self, changes: dict[str, Any]) -> None:
        character = self.character
        if character.rank == character.build.rank:
            character.rank = changes.get("rank", character.rank)
        character.build = character.build.replace(**changes)

    def _draw(self, field: LifeField, again: bool = False) -> dict[str, Any]:
        character, lore, casting = self.character, self.lore, self.casting
        match field:
            case "gender":
                return {field: self.dice.pick((FEMALE, MALE))}
            case "rank":
                return {field: self._rank(again)}
            case "name":
                self.people = draw_people(character, lore, casting, self.asked_people)
                return {field: draw_name(character, lore, casting, self.people, character.build.gender)}
            case "callsign":
                return {field: casting.deal_free(lore.callsigns)}
            case "age":
                return {field: self._age()}
            case "homeworld":
                return {field: self._homeworld()}
            case "build":
                return draw_stature(character, lore, self.dice)
            case "hook":
                return {field: casting.unused(lambda: draw_line(character, lore, casting))}
            case "story":
                return {field: write_story(character, lore, casting)}
            case _:
                assert_never(field)

    def _has_callsign(self) -> bool:
        """Whether the character has a callsign.

        Soldiers do, and so do roles whose lore has street names or code names.
        """
        role, lore = self.character.build.role, self.character.rules.lore
        return role is None or (role in lore and bool(lore[role].callsigns) and not self.character.faction.clan)

    def _rank(self, again: bool) -> str:
        character = self.character
        if role := character.role:
            return role.titles.get("Green", "")
        ranks = character.faction.ranks
        lowest = [rank for rank in self.lore.ranks if rank in ranks.enlisted] or list(ranks.enlisted[:2])
        commission = next(iter([*ranks.commands.values(), *ranks.officers]), "")
        if again:
            return self.dice.pick([*lowest, commission])
        if self._is_commissioned():
            return commission
        return self.dice.pick(lowest) if lowest else ""

    def _is_commissioned(self) -> bool:
        character = self.character
        if character.admission == "washed-out":
            return False
        is_leader = character.level("Leadership") >= _LEADERSHIP_FOR_A_COMMISSION or character.has("Title")
        return school_of(character) in self.lore.commissioning or (is_leader and specialty_id(character) is not None)

    def _age(self) -> int:
        """The character's age at the start of the career log."""
        character, training = self.character, self.character.build.training
        if role := character.role:
            return role.starting_age + self.dice.between(0, 4)
        if character.is_clan:
            return self.dice.between(*_CLAN_GRADUATING_AGES)
        rejections = len(training.applications[:-1])
        return self.dice.between(*_GRADUATING_AGES) + rejections + training.cadre_tour + training.kensai_kami

    def _homeworld(self) -> str:
        character, homelands = self.character, self.lore.homelands
        people = self.people or people_of_name(character, self.lore)
        ties = (people, school_of(character), *words(character.posting.regiment or ""))
        homeland = next((homelands[tie] for tie in ties if tie in homelands), ())
        if homeland and self.dice.between(1, 100) <= _HOMELAND_PERCENT:
            return self.casting.deal(homeland)
        return self.casting.deal(self.lore.homeworlds)


def _keys(field: LifeField) -> tuple[str, ...]:
    return ("height", "weight") if field == "build" else (field,)
