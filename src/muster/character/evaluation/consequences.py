"""One unknown name is one problem: what may only follow from it is held back until it is mended."""

from muster.character.model.problems import Code, Problem, Step

# By the step where the name is, how the codes begin that may follow from it.
_MAY_FOLLOW: dict[Step, tuple[str, ...]] = {
    "identity": ("faction.", "mech."),
    "priorities": ("package.race", "attributes.high", "attributes.low", "school.race", "mech."),
    "school": (
        *("school.", "entrance.", "pledge.school", "regiment.school", "skills.", "kensai-kami.", "mech."),
        *("advantages.skill", "advantages.overspent"),
    ),
    "skills": (
        *("skills.required", "skills.not-listed", "skills.minimum", "skills.target", "skills.must-buy"),
        *("skills.elective-cap", "kensai-kami.", "advantages.skill"),
    ),
    "advantages": ("advantages.needed", "attributes.high", "entrance.rejected", "mech.choice"),
    "regiment": ("regiment.", "pledge.none", "entrance.unrolled", "advantages.overspent", "mech.column"),
}


def without_consequences(problems: list[Problem]) -> list[Problem]:
    unknown: dict[str, Problem] = {}
    for problem in problems:
        if problem.code == Code.NAME_UNKNOWN:
            unknown.setdefault(problem.subject, problem)
    if not unknown:
        return problems
    # Any name can be the reason that a later entry of the log does not hold.
    held_back = (Code.CAREER_ENTRY, *(code for each in unknown.values() for code in _MAY_FOLLOW.get(each.step, ())))
    return [
        problem
        for problem in problems
        if problem in unknown.values() or not problem.code.startswith((Code.NAME_UNKNOWN, *held_back))
    ]
