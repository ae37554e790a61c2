"""Every school's packages and skill lists, copied from the Field Manual and not from data/."""

from tests.character.making import GUNNERY, HISTORY, MECH, PILOTING, split

ACADEMIES = ["basic-academy", "advanced-academy"]
UNIVERSITIES = ["basic-university", "advanced-university"]
AERO, CAVALRY, FOOT, ARMORED = "aerospace-pilot", "cavalry", "infantry", "armored-infantry"
DROPSHIP, MARINE, SPECIALIST = "dropship-pilot", "marine", "battlefield-specialist"

# What an MOS requires wherever it is taught, beside Medtech and Small Arms.
TRADE = {
    MECH: f"{GUNNERY}, {PILOTING}",
    AERO: "Gunnery/Aerospace, Piloting/Aerospace",
    CAVALRY: "Drive/Ground or Piloting/VTOL, Gunnery/Conventional",
    FOOT: "Support Weapons, Unarmed Combat",
    ARMORED: "Gunnery/Battlesuit, Piloting/Battlesuit",
    DROPSHIP: "Piloting/Spacecraft, Zero-G Operations",
    MARINE: "Gunnery/Spacecraft, Zero-G Operations",
    SPECIALIST: f"{GUNNERY}, {PILOTING}, Gunnery/Battlesuit, Piloting/Battlesuit, Blade, Unarmed Combat",
}
FIX_MECH, FIX_AERO = "Technician/BattleMech", "Technician/Aerospace"
FIX_CAR, FIX_SUIT = "Technician/Mechanic", "Technician/Battlesuit"
RADIO, GUNS = "Communications/Conventional", "Gunnery/Artillery"
BASIC_TRAINING = "Blade, Bureaucracy, Leadership, Support Weapons, Survival, Unarmed Combat"

# School: (packages, what it requires of every MOS, its electives for every MOS, {MOS: further electives}).
SCHOOLS = {
    "aii": (
        ["advanced-academy", "basic-university"],
        "",
        "Gunnery/Spacecraft, Survival",
        {AERO: f"{FIX_AERO}, Unarmed Combat, Zero-G Operations", DROPSHIP: f"{RADIO}, Computer, Leadership"},
    ),
    "an-ting": (
        UNIVERSITIES,
        "",
        f"Blade, Leadership, {HISTORY}, Strategy, Survival, Tactics, Training, Unarmed Combat",
        {
            MECH: f"Protocol, {FIX_MECH}",
            AERO: f"Protocol, {FIX_AERO}",
            CAVALRY: f"Protocol, {FIX_CAR}, {GUNS}, Jump Pack, Support Weapons",
            FOOT: f"Demolitions, Drive/Ground, {GUNS}",
            ARMORED: f"Protocol, {FIX_SUIT}",
        },
    ),
    "dieron": (["basic-academy"], "", "Training, Unarmed Combat", {MECH: FIX_MECH}),
    "dover": (
        UNIVERSITIES,
        "SI: General Science, SI: Literature",
        "Administration, Bureaucracy, Leadership, Strategy, Tactics",
        {MECH: FIX_MECH},
    ),
    "galedon": (
        ["advanced-academy"],
        "Survival, Unarmed Combat",
        "Blade",
        {
            MECH: FIX_MECH,
            AERO: FIX_AERO,
            CAVALRY: f"{FIX_CAR}, {GUNS}, Jump Pack",
            FOOT: f"Drive/Ground, {GUNS}",
            ARMORED: FIX_SUIT,
        },
    ),
    "osaka": (["basic-academy"], "", BASIC_TRAINING, {MECH: FIX_MECH}),
    "pagoda": (
        UNIVERSITIES,
        "Bureaucracy, Protocol",
        f"Administration, Blade, Leadership, {HISTORY}, Strategy, Tactics, Training, Unarmed Combat",
        {MECH: "", AERO: ""},
    ),
    "sun-tzu": (
        ACADEMIES,
        "Tactics",
        "Blade, Unarmed Combat",
        {MECH: FIX_MECH, AERO: FIX_AERO, CAVALRY: FIX_CAR, FOOT: f"Drive/Ground, {GUNS}, Jump Pack"},
    ),
    "sun-zhang": (
        ["advanced-academy"],
        f"Blade, {HISTORY}, Survival, Unarmed Combat",
        "Leadership, Perception, Tactics, Training",
        {
            MECH: f"{RADIO}, Drive/Ground, {FIX_MECH}",
            AERO: f"{RADIO}, Piloting/VTOL, {FIX_AERO}",
            ARMORED: f"Drive/Ground, {FIX_SUIT}",
        },
    ),
    "proserpina": (
        UNIVERSITIES,
        "",
        "Blade, Leadership, Survival, Tactics, Unarmed Combat",
        {
            MECH: f"Strategy, {FIX_MECH}",
            AERO: f"Strategy, {FIX_AERO}",
            CAVALRY: f"{FIX_CAR}, {GUNS}, Jump Pack, Support Weapons",
            FOOT: f"Strategy, Drive/Ground, {GUNS}, Stealth",
            ARMORED: f"Strategy, {FIX_SUIT}",
            SPECIALIST: f"Perception, Stealth, {FIX_MECH}, {FIX_SUIT}",
        },
    ),
    "wisdom": (
        ["advanced-university"],
        "Leadership, Strategy, Tactics",
        f"Blade, {HISTORY}, Training, Unarmed Combat",
        {
            MECH: FIX_MECH,
            AERO: FIX_AERO,
            CAVALRY: f"{FIX_CAR}, Jump Pack",
            FOOT: f"Drive/Ground, {GUNS}",
            ARMORED: FIX_SUIT,
        },
    ),
    "standard": (
        ACADEMIES + UNIVERSITIES,
        "",
        BASIC_TRAINING,
        {
            MECH: FIX_MECH,
            AERO: FIX_AERO,
            CAVALRY: f"{FIX_CAR}, {GUNS}",
            FOOT: f"Drive/Ground, {GUNS}",
            ARMORED: f"Demolitions, {FIX_SUIT}",
            DROPSHIP: f"{RADIO}, Computer, Gunnery/Spacecraft",
            MARINE: "Demolitions",
        },
    ),
}
ALSO_REQUIRED = {
    ("wisdom", CAVALRY): "Unarmed Combat",
    ("wisdom", FOOT): "Survival",
    ("wisdom", ARMORED): "Survival",
}
COURSES = [
    *((school, mos, package) for school, row in SCHOOLS.items() for mos in row[3] for package in row[0]),
    *(("proserpina", mos, "advanced-academy") for mos in (CAVALRY, FOOT, ARMORED)),
]


def lists_of(school, mos, package):
    """The required skills, each as the set of those that meet it, and the electives."""
    _, required, electives, by_mos = SCHOOLS[school]
    # At Osaka these two are bought with points, outside the package.
    everyones = "" if school == "osaka" else "Medtech, Small Arms"
    required = f"{everyones}, {TRADE[mos]}, {required}, {ALSO_REQUIRED.get((school, mos), '')}"
    electives += f", {by_mos[mos]}"
    if school == "standard" and package in UNIVERSITIES:
        electives += ", Strategy, Tactics"
    if school == "aii" and package in UNIVERSITIES:
        # The DropShip and JumpShip requirements, and a free choice from all three lists.
        required += f", {TRADE[DROPSHIP]}, Computer, Navigation"
        electives += f", {TRADE[AERO]}, {by_mos[AERO]}, {by_mos[DROPSHIP]}, Strategy"
    groups = {frozenset(entry.split(" or ")) for entry in split(required)}
    return groups, set(split(electives)).difference(*groups)
