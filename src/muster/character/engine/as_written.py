"""The stage of `evaluate` that takes the place of creation, for a character who is copied from paper."""

from muster.character.engine.basics import race_of
from muster.character.engine.service import check_posting_names, equipment_rating, name_freely
from muster.character.engine.set_figures import PrintedAdvantage, held_as, one_by_one, set_figures
from muster.character.model.build import AsWritten, Build
from muster.character.model.character import Character, Part
from muster.character.model.log import SetFigures
from muster.character.model.problems import Code, Problem
from muster.errors import InputError
from muster.rules.schema.base import ATTRIBUTES
from muster.rules.schema.terms import Modifier, Note
from muster.text import listed

ORIGIN = "as written"
NOT_RECORDED = Problem(
    Code.CREATION_NOT_RECORDED,
    "identity",
    "",
    "The figures are copied as written, with no creation on record to judge.",
    "Compare them with the paper sheet.",
)
_REPLACED_TABLES = ("attributes", "skills", "advantages", "training", "mech")


def copy_as_written(character: Character) -> None:
    build, rules, written = character.build, character.rules, character.build.as_written or AsWritten()
    character.check_name(rules.races, build.race, "identity", "race")
    character.highest = dict(race_of(character).highest)
    character.attributes = dict.fromkeys(ATTRIBUTES, 0)
    character.attribute_parts = {name: [] for name in ATTRIBUTES}
    if missing := [name.upper() for name in ATTRIBUTES if name not in written.attributes]:
        cause = f"At as_written.attributes: {listed(missing, 'and')} must be given."
        character.flag(Code.CREATION_FIGURE, "attributes", "", cause, "Give all five.")
    _copy_figures(character, written)
    _join_school_and_regiment(character, written)
    name_freely(character, written.mech or None)
    character.take_machine(character.machine)
    if replaced := [f"[{table}]" for table in _REPLACED_TABLES if getattr(build, table) != getattr(Build(), table)]:
        advice = f"[as_written] takes the place of {listed(replaced, 'and')}, which count for nothing."
        character.advise(Code.CREATION_UNUSED, "identity", "", advice)


def _copy_figures(character: Character, written: AsWritten) -> None:
    rules = character.rules
    skills = {
        skill: level
        for skill, level in written.skills.items()
        if character.check_name(rules.skills, skill, "skills", "as_written.skills")
    }
    advantages = [
        text
        for text in written.advantages
        if character.check_name(
            rules.advantages, PrintedAdvantage.read(text, rules).name, "advantages", "as_written.advantages"
        )
    ]
    figures = SetFigures(kind="set", attributes=written.attributes, skills=skills, advantages=tuple(advantages))
    for figure in one_by_one(figures.replace(edge=written.edge)):
        try:
            _refuse_repeats(character, figure)
            set_figures(character, figure, ORIGIN, with_benefits=False)
        except InputError as error:
            character.flag(Code.CREATION_FIGURE, "identity", "", f"At as_written: {error.cause}", error.hint)
    if written.edge is None:
        extra = sum(held.edge for held in character.advantages)
        character.edge_parts = [Part("usual", rules.starting.edge + extra)]


def _refuse_repeats(character: Character, figure: SetFigures) -> None:
    """A second advantage of one name and subject would take the place of the first."""
    for text in figure.advantages:
        if held := held_as(character, text):
            raise InputError(f"{held.name} is given twice.", "Keep one, or say what each is for.")


def _join_school_and_regiment(character: Character, written: AsWritten) -> None:
    """A school brings its standing modifiers, and no figure."""
    rules = character.rules
    if written.school and character.check_name(rules.schools, written.school, "school", "as_written.school"):
        school = rules.schools[written.school]
        character.take_terms(school.label, (term for term in school.terms if isinstance(term, Modifier | Note)))
    check_posting_names(character)
    character.equipment_rating, character.rating_origin = equipment_rating(character)
