"""A starting character's stint at the Kensai Kami."""

from muster.character.evaluation.skills import apply_increment
from muster.character.model.character import Character, Part
from muster.character.model.problems import Code
from muster.rules.lookup import listed
from muster.rules.terms import Increment


def judge_kensai_kami(character: Character) -> None:
    training, rule = character.build.training, character.rules.kensai_kami
    if all(map(character.level, rule.skills)) and not rule.disabled and character.faction.dcms:
        character.kensai_target = sum(map(character.target, rule.skills)) + 1
    if not (training.kensai_kami and character.faction.dcms):
        return

    dice, target = training.kensai_kami_dice, character.kensai_target
    if rule.disabled:
        character.flag(Code.NAME_BANNED, "kensai-kami", rule.name, f"The house rules ban the {rule.name}.", "Decline.")
    elif target is None:
        cause = f"The {rule.name} needs {listed(rule.skills, 'and')}."
        character.flag(Code.KENSAI_KAMI_SKILLS, "kensai-kami", "", cause, "Learn them, or decline the place.")
    elif len(dice) != 2:
        cause = f"The {rule.name} roll is not on record: {target}+ on 2D6."
        character.flag(Code.KENSAI_KAMI_UNROLLED, "kensai-kami", "", cause, "Roll it, or decline the place.")
    elif sum(dice) < target:
        cause = f"The {rule.name} offers no place: {sum(dice)} is not above {target - 1}, the sum of the two targets."
        character.flag(Code.KENSAI_KAMI_ROLL, "kensai-kami", "", cause, "Improve those skills, or decline the place.")
    character.spending["advantages"].append(Part(rule.name, rule.advantage_points))
    attend(character, character.attributes["lrn"])


def attend(character: Character, highest_level: int) -> None:
    rule = character.rules.kensai_kami
    character.kensai_kami = True
    character.take_terms(rule.name, rule.terms)
    for term in rule.terms:
        if isinstance(term, Increment):
            apply_increment(character, rule.name, term, highest_level)
