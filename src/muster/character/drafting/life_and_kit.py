"""The life and the kit that Muster suggests, and whether they still suit the character."""

from collections.abc import Iterable, Sequence

from muster.character.drafting.draft import Draft, WizardStep
from muster.character.engine.evaluate import created, evaluate
from muster.character.kit import issue_kit, kits_for
from muster.character.life.lore import lore_of
from muster.character.life.person import gender_of_name, people_of_name, peoples_of
from muster.character.life.proposals import LifeField, propose_life
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.record import LONGEST_LIST
from muster.dice import Dice
from muster.rules.book import Rules

LIFE_KEYS = ("name", "gender", "callsign", "rank", "age", "homeworld", "height", "weight", "hook", "story")


def with_name(draft: Draft, rules: Rules, dice: Dice) -> Draft:
    return draft if draft.build.name else with_life(draft, rules, dice, ["name"])


def with_life(
    draft: Draft, rules: Rules, dice: Dice, fields: Sequence[LifeField] | None = None, people: str = ""
) -> Draft:
    """Makes up `fields` anew; without them, whatever is blank."""
    character = evaluate(draft.build, rules)
    if fields is None and is_suggested(draft, "name") and not (draft.build.gender or gender_of_name(character)):
        # The name suits either gender. One that the player typed is given none at random.
        character = evaluate(propose_life(character, dice, ["gender"]), rules)
    build = propose_life(character, dice, fields, people)
    made_up = {key: str(getattr(build, key)) for key in LIFE_KEYS if getattr(build, key) != getattr(draft.build, key)}
    draft = draft.replace(build=build, suggested=draft.suggested | made_up)
    is_first_look = fields is None and "life" not in draft.suited
    return suiting(draft, "life", rules) if "story" in made_up or is_first_look else draft


def with_kit(draft: Draft, rules: Rules, dice: Dice) -> Draft:
    """Issue a kit in place of any earlier one. Gifts and purchases stay."""
    build = issue_kit(evaluate(draft.build, rules), dice)
    build = build.put("kit", issued=(*build.kit.issued, *draft.gifts)[:LONGEST_LIST])
    return suiting(draft.replace(build=build), "kit", rules)


def awaits_kit(draft: Draft) -> bool:
    return "kit" not in draft.suited and len(draft.build.kit.issued) == len(draft.gifts)


def suiting(draft: Draft, step: WizardStep, rules: Rules) -> Draft:
    """Takes the story or the kit to suit the character as it is now."""
    return draft.replace(suited=draft.suited | {step: _facts(created(draft.build, rules), step)})


def is_outdated(draft: Draft, character: Character, step: WizardStep) -> bool:
    if step not in draft.suited or (step == "life" and not draft.build.story):
        return False
    return draft.suited[step] != _facts(character, step)


def is_suggested(draft: Draft, key: str) -> bool:
    """Whether this detail of the life is still as Muster made it up."""
    return draft.suggested.get(key) == str(getattr(draft.build, key))


def _facts(character: Character, step: WizardStep) -> str:
    if step == "kit":
        return ", ".join(kits_for(character))
    build, training = character.build, character.build.training
    schools = [(application.school, application.mos) for application in training.applications]
    advantages = [str(held) for held in character.advantages]
    schooling = (schools, character.admission, training.cadre_tour, training.kensai_kami)
    person = (build.faction, build.role, build.race, build.gender, build.homeworld)
    return repr((person, schooling, advantages, build.service.regiment, character.mech))


def without_life(draft: Draft, keys: Iterable[str]) -> Draft:
    """Take back those of these details that Muster made up, for it to make them up again."""
    blank = Build()
    build = draft.build.replace(**{key: getattr(blank, key) for key in keys if is_suggested(draft, key)})
    draft = draft.replace(build=build).unvisited({"life"})
    return draft if build.story else _unsuited(draft, "life")


def without_kit(draft: Draft) -> Draft:
    """Take back the issue, for a new one to be made. Gifts and purchases stay."""
    kit = draft.build.kit
    stowed = tuple(name for name in kit.stowed if name in (*draft.gifts, *kit.bought))
    draft = draft.replace(build=draft.build.put("kit", issued=draft.gifts, stowed=stowed))
    return _unsuited(draft.unvisited({"kit"}), "kit")


def _unsuited(draft: Draft, step: WizardStep) -> Draft:
    return draft.replace(suited={each: facts for each, facts in draft.suited.items() if each != step})


def with_fitting_name(draft: Draft, before: Character) -> Draft:
    """Make up another name if the one that Muster gave to `before` belongs to none of the character's peoples."""
    if not is_suggested(draft, "name"):
        return draft
    character = created(draft.build, before.rules)
    if peoples_of(character) == peoples_of(before) or people_of_name(character, lore_of(character)):
        return draft
    return with_life(draft, before.rules, Dice(draft.seed), ["name"])
