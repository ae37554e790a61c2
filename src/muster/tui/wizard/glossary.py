"""The words that a newcomer meets at each step, for the help."""

from muster.character.drafting.steps import WizardStep

_SAVE = "A save is a roll against a characteristic alone. 2D6 is two dice, and 3D6 three."
_DCMS = "The DCMS is the Combine's army."
_EDGE = "Edge is luck: a point of it buys a reroll."
_SI = "SI is a Special Interest: a field of study, or a hobby."
_CLANS = "The Clans are invaders who breed their warriors. An Elemental is one bred to fight in powered armour."
_MACHINE = (
    "Walk, Run and Jump are hexes a turn. Weapons make heat, and heat sinks shed it. Ranges are short, medium and long."
)

WORDS: dict[WizardStep, tuple[str, ...]] = {
    "identity": (_CLANS, "A bondsman is a prisoner of war who now serves the captor.", "The yakuza are gangsters."),
    "priorities": (_CLANS,),
    "attributes": ("Athletic, Physical, Mental and Social are your characteristics. Each skill rests on one.", _SAVE),
    "school": (
        "A package is a set of skills sold together. Your specialty (MOS) decides which skills may fill it.",
        "A cadre tour is nine months in the school's own regiment.",
        "A pledge is a promise, made before you apply, to serve in a regiment that helps you in return.",
        _SAVE,
        _EDGE,
        _SI,
    ),
    "skills": (_SI, "Gunnery is firing a machine's weapons, and Piloting is keeping it upright."),
    "kensai-kami": (_DCMS, _EDGE),
    "advantages": (_EDGE, _DCMS, "C-bills are money."),
    "regiment": (
        _DCMS,
        "The side that wins Initiative moves second, and so sees what the enemy does.",
        "A lance is four 'Mechs, a company three lances, and a battalion three companies.",
    ),
    "mech": (_MACHINE, "The table has a column for each equipment rating, from A (best) to F."),
    "kit": ("C-bills are money.", "Roll is what you need on two dice to hit at short range."),
    "review": ("A number such as 4+ is what you need on two dice, so lower is better.", _SAVE, _EDGE, _SI, _MACHINE),
}
