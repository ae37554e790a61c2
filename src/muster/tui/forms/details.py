"""What no rule decides: names, notes, typed weapons and equipment, a portrait, and the gamemaster's waivers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from muster.character.model.build import Build, Waiver
from muster.character.model.character import Character
from muster.character.model.problems import Problem
from muster.character.model.record import LONGEST_LIST, TypedWeapon
from muster.errors import MusterError
from muster.roster.records import EditConflict
from muster.rules.book import Rules
from muster.session import characters
from muster.session.merging import EditClash, merge_edits
from muster.sheet.character import DETAILS, Detail
from muster.tui.kit import fields
from muster.tui.kit.choices import Choice, pick
from muster.tui.kit.fields import Field, Values
from muster.tui.kit.form import Form
from muster.tui.kit.page import AppContext, name_of
from muster.tui.kit.text import Act

OnEdit = Callable[[Callable[[Build], Build]], object]
"""Applies an edit to the draft, or to the stored character. It may raise `MusterError`."""
_SAVE_AGAIN = "Saving again puts yours in its place."
_WEAPON_FIGURES = {
    "damage": "Damage",
    "short": "Short range",
    "medium": "Medium range",
    "long": "Long range",
    "shots": "Shots",
}


def detail_picks(context: AppContext, character: Character, on_edit: OnEdit) -> Iterator[Choice]:
    """List every change that this module offers, for a list or a `Menu`."""
    about = "Also the callsign, gender, age, homeworld, build and player."
    yield pick("Name, rank and tags…", lambda: context.show(identity_form(character, on_edit)), "", about)
    yield from text_picks(context, character, on_edit)
    yield from waiver_picks(context, character, on_edit)


def text_picks(context: AppContext, character: Character, on_edit: OnEdit) -> Iterator[Choice]:
    """Notes, the story, the portrait, and typed equipment and weapons."""
    build = character.build

    def opening(form: Callable[[], Form]) -> Callable[[], None]:
        return lambda: context.show(form())

    yield pick("Notes…", opening(partial(notes_form, build, on_edit)), "", build.notes or "Anything to remember.")
    about = build.story or "The life so far, and the line to play them by."
    yield pick("Story…", opening(partial(story_form, build, on_edit)), "", about)
    portrait = opening(partial(portrait_form, context, build, on_edit))
    yield pick("Portrait…", portrait, "set" if build.portrait else "none", "A picture for the sheet's frame.")
    about = ", ".join(build.equipment) or "Anything that the shop lacks."
    yield pick("Typed equipment…", opening(partial(equipment_form, build, on_edit)), str(len(build.equipment)), about)
    for weapon in build.weapons:
        form = opening(partial(weapon_form, weapon, character.rules, on_edit))
        yield pick(f"{weapon.name}…", form, weapon.damage, "Change or remove this weapon.")
    if len(build.weapons) < LONGEST_LIST:
        about = "One that the shop lacks: copy its figures from your rulebook."
        yield pick("Type in a weapon…", opening(partial(weapon_form, None, character.rules, on_edit)), "", about)


def _changing(build: Build, on_edit: OnEdit) -> Callable[[Values], None]:
    """Make a form's `submit`, which writes only what the user changed.

    After a clash, saving again replaces what the clash named, and nothing else.
    """
    warned_of: Values = {}

    def submit(values: Values) -> None:
        if changed := {key: value for key, value in values.items() if value != getattr(build, key)}:
            seen = build.replace(**warned_of)
            try:
                on_edit(lambda now: merge_edits(seen, seen.replace(**changed), now))
            except EditClash as clash:
                warned_of.update(clash.stored)
                raise EditConflict(clash.cause, _SAVE_AGAIN) from None

    return submit


def _detail_field(detail: Detail, build: Build) -> Field:
    if detail.key == "age":
        return fields.number("age", "Starting age", build.age, 0, 999, unset="not given")
    return fields.line(detail.key, detail.label, getattr(build, detail.key))


def identity_form(character: Character, on_edit: OnEdit) -> Form:
    build = character.build
    ranks, save = character.rank_names, _changing(build, on_edit)

    def submit(values: Values) -> None:
        if values["rank"] != build.rank:
            values["rank"] = ranks.find(values["rank"]) or values["rank"]
        save(values)

    form = [
        fields.line("name", "Name", build.name, required=bool(build.name)),
        fields.line("callsign", "Callsign", build.callsign),
        fields.line("rank", "Starting rank", build.rank, "Later promotions belong in the career."),
        *(_detail_field(detail, build) for detail in DETAILS),
        fields.comma_list("tags", "Tags", build.tags),
        fields.choice("kind", "Played by", {"A player": "pc", "The gamemaster": "npc"}, build.kind),
    ]
    return Form("Details", form, submit, "Save")


def tags_form(context: AppContext, keys: Sequence[str]) -> Form:
    """The form for tags. It shows those that all the characters have, and leaves their others alone."""
    chosen = characters.fetch_all(context.session, keys)
    shared = [tag for tag in chosen[0].build.tags if all(tag in each.build.tags for each in chosen)]

    def submit(values: Values) -> None:
        added = [tag for tag in values["tags"] if tag not in shared]
        characters.retag(context.session, keys, added, [tag for tag in shared if tag not in values["tags"]])

    return Form(f"Tags of {name_of(chosen)}", [fields.comma_list("tags", "Tags", shared)], submit, "Save")


def notes_form(build: Build, on_edit: OnEdit) -> Form:
    return Form("Notes", [fields.prose("notes", "Notes", build.notes)], _changing(build, on_edit), "Save")


def story_form(build: Build, on_edit: OnEdit) -> Form:
    form = [fields.prose("hook", "Play them as", build.hook), fields.prose("story", "The life so far", build.story)]
    return Form("Story", form, _changing(build, on_edit), "Save")


def equipment_form(build: Build, on_edit: OnEdit) -> Form:
    save = _changing(build, on_edit)

    def submit(values: Values) -> None:
        lines = (line.replace("\t", " ").strip() for line in values["equipment"].splitlines())
        save({"equipment": tuple(filter(None, lines))})

    return Form("Equipment", [fields.prose("equipment", "One to a line", "\n".join(build.equipment))], submit, "Save")


def weapon_form(weapon: TypedWeapon | None, rules: Rules, on_edit: OnEdit) -> Form:
    def replaced(build: Build, values: Values) -> Build:
        weapons = list(build.weapons)
        alike = [each for each in weapons if weapon and each.name == weapon.name]  # It may have changed elsewhere.
        at = weapons.index(weapon if weapon in alike else alike[0]) if weapon and alike else len(weapons)
        weapons[at : at + 1] = [TypedWeapon(**values)] if values["name"] else []
        return build.replace(weapons=tuple(weapons))

    def submit(values: Values) -> None:
        try:
            on_edit(lambda build: replaced(build, values))
        except EditClash as clash:
            raise EditConflict(clash.cause, _SAVE_AGAIN) from None

    name = fields.line("name", "Name", weapon.name if weapon else "", required=weapon is None)
    figures = [fields.line(key, label, getattr(weapon, key, "")) for key, label in _WEAPON_FIGURES.items()]
    skill = fields.named("skill", "Skill", rules.skills.names, (weapon and weapon.skill) or "", unset="none")
    return Form("Weapon", [name, skill, *figures], submit, "Save", "Clear the name to remove it." if weapon else "")


def own_skill_form(rules: Rules, take: Callable[[str], Act]) -> Form:
    """For a skill with a subject of the player's own, such as "SI: Poetry"."""
    families = [name for name, rule in rules.skills.items() if rule.takes_subject and not rule.disabled]
    if not families:
        raise MusterError("The house rules allow no such skill.")

    def submit(values: Values) -> Act:
        return take(rules.skills.names.require(f"{values['family']}: {values['subject'][:150]}"))

    form = [fields.line("subject", "Subject", required=True), fields.one_of("family", "Kind", families)]
    return Form("A skill of your own", form, submit)


def portrait_form(context: AppContext, build: Build, on_edit: OnEdit) -> Form:
    def submit(values: Values) -> None:
        if path := values["path"]:
            name = characters.keep_picture(context.session, path)
            on_edit(lambda now: now.replace(portrait=name))
        elif values.get("remove"):
            on_edit(lambda now: now.replace(portrait=""))

    form = [fields.path_field("path", "Picture file", hint="keep the present one" if build.portrait else "")]
    if build.portrait:
        form.append(fields.switch("remove", "No portrait", caption="Remove the present one"))
    return Form("Portrait", form, submit, "Save", "A JPEG or PNG; it is cropped to fit.")


def waiver_picks(context: AppContext, character: Character, on_edit: OnEdit) -> Iterator[Choice]:
    def waive(problem: Problem) -> None:
        def submit(values: Values) -> None:
            waiver = Waiver(code=problem.code, subject=problem.subject, note=values["note"])
            on_edit(lambda build: build.replace(waivers=(*build.waivers, waiver)))

        about = f"{problem.cause} The waiver will show wherever the character does."
        context.show(Form("Waive a rule", [fields.line("note", "Why")], submit, "Waive", about))

    def withdraw(waiver: Waiver) -> None:
        on_edit(lambda build: build.replace(waivers=tuple(each for each in build.waivers if each != waiver)))

    for problem in character.problems:
        if problem.can_be_waived:
            yield pick(f"Waive: {problem.cause}", partial(waive, problem), "gamemaster", problem.message)
    causes = {waiver: problem.cause for problem, waiver in character.waived}
    for waiver in character.build.waivers:
        cause = causes.get(waiver, f"{waiver.code}, no longer needed")
        yield pick(f"Withdraw the waiver: {cause}", partial(withdraw, waiver), "gamemaster", f"{cause} {waiver.note}")
