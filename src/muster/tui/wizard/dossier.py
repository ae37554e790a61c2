"""What there is to say of a school, a course or a regiment: the dossier's words, and then the rules' terms."""

from collections.abc import Iterable, Sequence

from muster.character.choices.overview import SchoolOverview
from muster.rules import terms
from muster.rules.book import Rules
from muster.rules.course import Course
from muster.rules.describe import counted, describe_entrance, describe_required, describe_term, signed
from muster.rules.dossiers import about_corps, regiment_dossier, school_dossier
from muster.rules.lookup import listed
from muster.tui.views.ink import MUTED, Words, bulleted, hanging, ink, ruled, side_by_side, stacked

_DEMANDS = (
    terms.NeedsAdvantage,
    terms.BansAdvantage,
    terms.NeedsTarget,
    terms.NeedsLevel,
    terms.NeedsBought,
    terms.NeedsSchool,
    terms.ElectiveCap,
)
_TWO_COLUMNS = 76


def listing(title: str, texts: Sequence[str], width: int) -> list[Words]:
    return [ruled(title, width), *bulleted(texts, width)] if texts else []


def _story_and_terms(
    story: list[Words], asides: list[list[Words]], sections: dict[str, list[str]], width: int
) -> list[Words]:
    """Side by side where there is room."""
    right = width if width < _TWO_COLUMNS else width * 3 // 5
    listings = stacked(listing(title, texts, right) for title, texts in sections.items())
    if right == width:
        return stacked([story, listings, *asides])
    return [*side_by_side([stacked([story, *asides]), listings], [width - right - 3, right])]


def gains(found: Iterable[terms.Term], rules: Rules) -> list[str]:
    return [describe_term(term, rules) for term in found if not isinstance(term, _DEMANDS)]


def demands(found: Iterable[terms.Term], rules: Rules) -> list[str]:
    return [describe_term(term, rules) for term in found if isinstance(term, _DEMANDS)]


def gist(term: terms.Term) -> str:
    """A few words for a table, of what makes the character better from the start."""
    match term:
        case terms.BonusSkills():
            return counted(len(term.levels), "bonus skill")
        case terms.FreeSkill():
            return f"{term.skill} {term.level}"
        case terms.Increment():
            return f"{term.skill} +1"
        case terms.Boost():
            return "any skill +1"
        case terms.AttributeChange():
            return f"{term.attribute.upper()} {signed(term.change)}"
        case terms.FreeAdvantage():
            return term.advantage
        case terms.Edge():
            return f"Edge +{term.points}"
        case terms.EdgeOffer():
            return "cheaper Edge"
        case terms.Discount():
            return "a cheaper advantage"
        case terms.SecondPackage():
            return "a second package"
        case terms.HeavierMech():
            return "a heavier 'Mech"
        case _:
            return ""


def school_costs(overview: SchoolOverview, rules: Rules) -> list[str]:
    school = overview.school
    packages = sorted({(option.course.package.cost, option.course.package.name) for option in overview.courses})
    found = [f"Skill points: {listed(f'{cost} for {name}' for cost, name in packages)}."]
    if school.entrance:
        found.append(f"To get in: {describe_entrance(school.entrance, rules)}")
    return found + demands(school.terms, rules)


def specialties(overview: SchoolOverview) -> str:
    return ", ".join(dict.fromkeys(option.course.mos.name for option in overview.courses))


def school_lines(overview: SchoolOverview, rules: Rules, width: int) -> list[Words]:
    dossier = school_dossier(overview.key, rules)
    who: list[Words] = [ink("Who goes: ", MUTED) + dossier.who] if dossier.who else []
    teaches: list[Words] = [ink("Teaches: ", MUTED) + f"{specialties(overview)}."]
    sections = {"It gives": gains(overview.school.terms, rules), "It costs": school_costs(overview, rules)}
    return _story_and_terms([dossier.place] if dossier.place else [], [who, teaches], sections, width)


def course_lines(course: Course, rules: Rules, width: int) -> list[Words]:
    slots = ", ".join(map(str, course.package.slots))
    facts = {
        "Package": f"{len(course.package.slots)} skills, at levels {slots}, for {course.package.cost} skill points.",
        "Required": describe_required(course.curriculum.required),
        "Electives": ", ".join(course.curriculum.electives),
        "Entrance": describe_entrance(course.entrance, rules) if course.entrance else "",
        "Terms": " ".join(describe_term(term, rules) for term in course.terms),
    }
    return [line for name, text in facts.items() if text for line in hanging(ink(f"{name:<10}", MUTED), text, width)]


def regiment_lines(name: str, rules: Rules, width: int) -> list[Words]:
    regiment, dossier = rules.regiments[name], regiment_dossier(name, rules)
    corps: list[Words] = [ink(about_corps(dossier), MUTED)] if about_corps(dossier) else []
    rating = f"Equipment rating {regiment.rating}: {rules.ratings.names[regiment.rating].lower()}."
    sections = {
        "Serving here": [rating, *(describe_term(term, rules) for term in regiment.terms)],
        "If pledged before school": [describe_term(term, rules) for term in regiment.pledge],
    }
    return _story_and_terms([dossier.place] if dossier.place else [], [corps], sections, width)
