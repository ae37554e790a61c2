"""What there is to say of a school, a course or a regiment, and schools side by side."""

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Select

from muster.character.choices.overview import SchoolOverview
from muster.dice import percent
from muster.rules.book import Rules
from muster.rules.course import Course
from muster.rules.prose.dossiers import about_corps, regiment_dossier, school_dossier
from muster.rules.prose.terms import describe_entrance, describe_required, describe_term
from muster.rules.schema.terms import (
    AttributeChange,
    BansAdvantage,
    BonusSkills,
    Boost,
    Discount,
    Edge,
    EdgeOffer,
    ElectiveCap,
    FreeAdvantage,
    FreeSkill,
    HeavierMech,
    Increment,
    Modifier,
    NeedsAdvantage,
    NeedsBought,
    NeedsLevel,
    NeedsSchool,
    NeedsTarget,
    Note,
    SecondPackage,
    Term,
)
from muster.text import counted, listed, signed
from muster.tui.kit.buttons import button
from muster.tui.kit.controls import Dropdown
from muster.tui.kit.dialogs import HELP_KEYS, Dialog, frame
from muster.tui.kit.pane import Pane
from muster.tui.kit.text import MUTED, TextLine, hanging, listing, side_by_side, stacked, styled

_DEMANDS = (
    NeedsAdvantage,
    BansAdvantage,
    NeedsTarget,
    NeedsLevel,
    NeedsBought,
    NeedsSchool,
    ElectiveCap,
)
_TWO_COLUMNS = 76


def _story_and_terms(
    story: list[TextLine], asides: list[list[TextLine]], sections: dict[str, list[str]], width: int
) -> list[TextLine]:
    """Lay out a dossier's story and its rules, side by side where there is room."""
    right = width if width < _TWO_COLUMNS else width * 3 // 5
    listings = stacked(listing(title, texts, right) for title, texts in sections.items())
    if right == width:
        return stacked([story, listings, *asides])
    return [*side_by_side([stacked([story, *asides]), listings], [width - right - 3, right])]


def _is_cost(term: Term) -> bool:
    if isinstance(term, Modifier):
        return term.change > 0
    return term.change < 0 if isinstance(term, AttributeChange) else isinstance(term, _DEMANDS)


def gains(found: Iterable[Term], rules: Rules) -> list[str]:
    return [describe_term(term, rules) for term in found if not (_is_cost(term) or isinstance(term, Note))]


def school_gains(overview: SchoolOverview, rules: Rules) -> list[str]:
    """What the school gives to all, and then what it gives to one specialty."""
    school = overview.school
    courses = {option.course.mos.name: option.course for option in overview.courses}
    return gains(school.terms, rules) + [
        f"{specialty}: {gain}"
        for specialty, course in courses.items()
        for gain in gains((term for term in course.terms if term not in school.terms), rules)
    ]


def _notes(overview: SchoolOverview) -> list[str]:
    return [term.text for term in overview.school.terms if isinstance(term, Note)]


def gist(term: Term) -> str:
    """A few words for a table, of what makes the character better from the start."""
    match term:
        case BonusSkills():
            return counted(len(term.levels), "bonus skill")
        case FreeSkill():
            return f"{term.skill} {term.level}"
        case Increment():
            return f"{term.skill} +1"
        case Boost():
            return "any skill +1"
        case AttributeChange():
            return f"{term.attribute.upper()} {signed(term.change)}"
        case FreeAdvantage():
            return term.advantage
        case Edge():
            return f"Edge +{term.points}"
        case EdgeOffer():
            return "cheaper Edge"
        case Discount():
            return "a cheaper advantage"
        case SecondPackage():
            return "a second package"
        case HeavierMech():
            return "a heavier 'Mech"
        case _:
            return ""


def school_costs(overview: SchoolOverview, rules: Rules) -> list[str]:
    school = overview.school
    packages = sorted({(option.course.package.cost, option.course.package.name) for option in overview.courses})
    found = [f"Skill points: {listed(f'{cost} for {name}' for cost, name in packages)}."]
    if school.entrance:
        found.append(f"To get in: {describe_entrance(school.entrance, rules)}")
    return found + [describe_term(term, rules) for term in school.terms if _is_cost(term)]


def specialties(overview: SchoolOverview) -> str:
    return ", ".join(dict.fromkeys(option.course.mos.name for option in overview.courses))


def school_lines(overview: SchoolOverview, rules: Rules, width: int) -> list[TextLine]:
    dossier = school_dossier(overview.key, rules)
    who: list[TextLine] = [styled("Who goes: ", MUTED) + dossier.who] if dossier.who else []
    teaches: list[TextLine] = [styled("Teaches: ", MUTED) + f"{specialties(overview)}."]
    sections = {
        "It gives": school_gains(overview, rules),
        "It costs": school_costs(overview, rules),
        "Also": _notes(overview),
    }
    return _story_and_terms([dossier.place] if dossier.place else [], [who, teaches], sections, width)


def course_lines(course: Course, rules: Rules, width: int) -> list[TextLine]:
    slots = ", ".join(map(str, course.package.slots))
    facts = {
        "Package": f"{len(course.package.slots)} skills, at levels {slots}, for {course.package.cost} skill points.",
        "Required": describe_required(course.curriculum.required),
        "Electives": ", ".join(course.curriculum.electives),
        "Entrance": describe_entrance(course.entrance, rules) if course.entrance else "",
        "Terms": " ".join(describe_term(term, rules) for term in course.terms),
    }
    return [line for name, text in facts.items() if text for line in hanging(styled(f"{name:<10}", MUTED), text, width)]


def regiment_lines(name: str, rules: Rules, width: int) -> list[TextLine]:
    regiment, dossier = rules.regiments[name], regiment_dossier(name, rules)
    corps: list[TextLine] = [styled(about_corps(dossier), MUTED)] if about_corps(dossier) else []
    rating = f"Equipment rating {regiment.rating}: {rules.ratings.names[regiment.rating].lower()}."
    sections = {
        "Serving here": [rating, *(describe_term(term, rules) for term in regiment.terms)],
        "If pledged before school": [describe_term(term, rules) for term in regiment.pledge],
    }
    return _story_and_terms([dossier.place] if dossier.place else [], [corps], sections, width)


_GAP = 2


class SchoolComparison(Dialog):
    AUTO_FOCUS = "Dropdown"
    BINDINGS = [
        *HELP_KEYS,
        Binding("down,pagedown", "read(1)", "Read on", show=False),
        Binding("up,pageup", "read(-1)", "Read back", show=False),
    ]

    def __init__(self, schools: Sequence[SchoolOverview], first: int, count: int, rules: Rules) -> None:
        super().__init__()
        self._schools, self._rules = schools, rules
        labels = [overview.school.label for overview in schools]
        self._dropdowns = [Dropdown(labels, (first + column) % len(labels)) for column in range(count)]
        self._pane = Pane()

    def compose(self) -> ComposeResult:
        with frame("Compare schools") as box:
            box.border_subtitle = "←→ another school · tab the next column · ↑↓ scroll"
            yield Horizontal(*self._dropdowns, classes="strip")
            yield self._pane
            yield Horizontal(button("Close", "cancel", primary=True), classes="buttons")

    def on_mount(self) -> None:
        self._pane.paint(self._table)

    def on_select_changed(self, event: Select.Changed) -> None:
        self._pane.paint(self._table)

    def _table(self, width: int) -> list[TextLine]:
        shown = [self._schools[dropdown.selection or 0] for dropdown in self._dropdowns]
        column = (width + _GAP) // len(shown) - _GAP
        rows = zip(*(self._cells(overview, column) for overview in shown), strict=True)
        return stacked(side_by_side(cells, [column] * len(shown), _GAP) for cells in rows)

    def _cells(self, overview: SchoolOverview, width: int) -> list[list[TextLine]]:
        dossier = school_dossier(overview.key, self._rules)
        odds = "No entrance roll" if overview.chance is None else f"{percent(overview.chance)} to pass its roll"
        return [
            [styled(dossier.known_for, "bold"), odds],
            listing("It gives", school_gains(overview, self._rules) or ["Nothing extra."], width),
            listing("It costs", school_costs(overview, self._rules), width),
            listing("Also", _notes(overview), width),
            listing("It teaches", [specialties(overview)], width),
            [dossier.place],
        ]

    def action_read(self, pages: int) -> None:
        self._pane.turn_page(pages)
