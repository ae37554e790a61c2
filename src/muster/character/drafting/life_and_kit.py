"""The life and the kit that Muster suggests, and whether they still suit the character."""

from collections.abc import Sequence

from muster.character.drafting.draft import Draft, WizardStep
from muster.character.engine.evaluate import evaluate
from muster.character.kit import issue_kit, kits_for
from muster.character.life.person import gender_of_name
from muster.character.life.proposals import LifeField, propose_life
from muster.character.model.build import Build
from muster.character.model.character import Character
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
    has_our_name = draft.suggested.get("name") == draft.build.name
    if fields is None and has_our_name and not (draft.build.gender or gender_of_name(character)):
        # The name suits either gender. One that the player typed is given none at random.
        character = evaluate(propose_life(character, dice, ["gender"]), rules)
    build = propose_life(character, dice, fields, people)
    made_up = {key: str(getattr(build, key)) for key in LIFE_KEYS if getattr(build, key) != getattr(draft.build, key)}
    draft = draft.replace(build=build, suggested=draft.suggested | made_up)
    return suiting(draft, "life", rules) if "story" in made_up else draft


def with_kit(draft: Draft, rules: Rules, dice: Dice) -> Draft:
    return suiting(draft.replace(build=issue_kit(evaluate(draft.build, rules), dice)), "kit", rules)


def suiting(draft: Draft, step: WizardStep, rules: Rules) -> Draft:
    """Takes the story or the kit to suit the character as it is now."""
    return draft.replace(suited=draft.suited | {step: _facts(evaluate(draft.build.replace(log=()), rules), step)})


def is_outdated(draft: Draft, character: Character, step: WizardStep) -> bool:
    """A story that the player wrote is theirs to keep up."""
    if step not in draft.suited or (step == "life" and draft.build.story != draft.suggested.get("story")):
        return False
    return draft.suited[step] != _facts(character, step)


def _facts(character: Character, step: WizardStep) -> str:
    if step == "kit":
        return ", ".join(kits_for(character))
    build, training = character.build, character.build.training
    schools = [(application.school, application.mos) for application in training.applications]
    advantages = [str(held) for held in character.advantages]
    schooling = (schools, character.admission, training.cadre_tour, training.kensai_kami)
    person = (build.faction, build.role, build.race, build.gender, build.homeworld)
    return repr((person, schooling, advantages, build.service.regiment, character.mech))


def without_suggestions(draft: Draft) -> Build:
    build, blank = draft.build, Build()
    made_up = [key for key in LIFE_KEYS if draft.suggested.get(key) == str(getattr(build, key))]
    return build.replace(kit=blank.kit, **{key: getattr(blank, key) for key in made_up})
