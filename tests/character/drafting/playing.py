"""A player at the wizard, without its screens."""

from muster import Dice, Wishes
from muster.character.choices.basics import AttributeChoices, PriorityChoices
from muster.character.choices.school import SchoolChoices
from muster.session.editing import Editor
from muster.session.session import Session

PILOT = "battlemech-pilot"


def starting(concept="", seed=0):
    editor = Editor.new(Session(), Dice(seed))
    editor.change(editor.build.replace(name="Hana Ito"), "identity")
    if isinstance(concept, Wishes):
        editor.choose_concept("A wish", concept)
    elif concept:
        editor.choose_concept(concept, Wishes.from_concept(editor.rules.concepts[concept]))
    return editor


def applicant(school, package):
    """Priorities 0/4/3/1/2 and attributes 5/6/5/5/4: Mental is 8, and there are 20 skill points."""
    editor = starting()
    build = editor.build.put("priorities", race=0, attributes=4, skills=3, advantages=1, mech=2)
    editor.visit("priorities")
    editor.change(build, "priorities")
    editor.visit("attributes")
    editor.change(editor.build.put("attributes", bld=5, ref=6, itn=5, lrn=5, cha=4), "attributes")
    editor.visit("school")
    choose(editor, course(editor, school, package), "school")
    return editor


def course(editor, school, package, mos=PILOT):
    return SchoolChoices(editor.build, editor.rules).course(editor.rules.courses[school, mos, package])


def choose(editor, option, step):
    assert not option.reason
    editor.change(option.build, step)


def set_priority(editor, column, level):
    editor.visit("priorities")
    choose(editor, PriorityChoices(editor.build, editor.rules).priority(column, level), "priorities")


def score(editor, attribute, value):
    return AttributeChoices(editor.build, editor.rules).score(attribute, value)


def next_to_the_end(editor, dice):
    for _ in range(40):
        if editor.draft.step == "review":
            return
        if editor.go_on(dice):
            editor.visit(editor.steps[editor.steps.index(editor.draft.step) + 1])
    raise AssertionError(f"Next never left {editor.draft.step}")


def resumed(editor):
    editor.close(keep_draft=True)
    return next(Editor.abandoned(Session(), []))


def marked(editor):
    return {mark.step for mark in editor.marks if not mark.is_to_do}
