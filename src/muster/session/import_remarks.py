"""What a gamemaster should know of an imported character: the favours that their file does them, and any fault."""

from collections.abc import Iterator

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.character import Character
from muster.rules.book import Rules


def remarks_on(character: Character, given_rules: Rules) -> Iterator[str]:
    name, house = character.build.name, character.rules.house
    if house and house != given_rules.house:
        plain = evaluate(character.build, given_rules)
        without = f"Without the house rules {house.name}, {name} would"
        if differences := _differences(plain, character):
            yield f"{without} have {'; '.join(differences)}."
        yield from (
            f"{without} break a rule: {each.cause}" for each in plain.problems if each not in character.problems
        )
    for waiver in character.build.waivers:
        allowed = " ".join(problem.cause for problem, used in character.waived if used == waiver)
        effect = f"which allows this: {allowed}" if allowed else "which allows nothing at present."
        yield f"{name} brings a waiver of {waiver.code}{f' ({waiver.note})' if waiver.note else ''}, {effect}"
    for problem in character.problems:
        yield f"{name} breaks a rule, and is marked so: {problem.message}"
    for advice in character.advice:
        if advice.code.endswith(".unknown"):
            yield f"{name} has a doubt: {advice.cause}"


def _differences(plain: Character, favoured: Character) -> list[str]:
    def figures(character: Character) -> dict[str, object]:
        return {
            **{name.upper(): value for name, value in character.attributes.items()},
            **{skill: f"{character.target(skill)}+" for skill in sorted({*plain.levels, *favoured.levels})},
            "Edge": character.edge,
            "Adventure Points": character.adventure_points,
            "C-bills": character.cbills,
            "machine": character.mech or "none",
        }

    now = figures(favoured)
    return [f"{label} {value}, not {now[label]}" for label, value in figures(plain).items() if value != now[label]]
