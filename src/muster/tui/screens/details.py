"""What no rule decides: names, notes, weapons, equipment, a portrait, and the gamemaster's waivers."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from muster.character.model.build import LONGEST_LIST, Build, Waiver
from muster.character.model.character import Character, Problem
from muster.character.model.record import TypedWeapon
from muster.errors import MusterError
from muster.files import read_bytes
from muster.roster.portraits import keep_portrait
from muster.rules.book import Rules
from muster.rules.schema import LONGEST_NAME
from muster.tui import fields
from muster.tui.dialogs import Picker
from muster.tui.form import Form, Values
from muster.tui.widgets.rows import Row, heading

if TYPE_CHECKING:
    from muster.tui.app import MusterApp

Change = Callable[[Callable[[Build], Build]], object]
"""Applies an edit to the draft, or to the stored character."""
_WEAPON_FIGURES = {
    "damage": "Damage",
    "short": "Short range",
    "medium": "Medium range",
    "long": "Long range",
    "shots": "Shots",
}


def details_form(build: Build, rules: Rules, change: Change) -> Form:
    def submit(values: Values) -> None:
        values["rank"] = rules.index("rank").find(values["rank"]) or values["rank"]
        changed = {key: value for key, value in values.items() if value != getattr(build, key)}
        change(lambda now: now.but(**changed))

    form = [
        fields.line("name", "Name", build.name, required=bool(build.name)),
        fields.line("callsign", "Callsign", build.callsign),
        fields.line(
            "rank", "Starting rank", build.rank, f"{', '.join([*rules.ranks.enlisted, *rules.ranks.officers[:3]])}…"
        ),
        fields.line("player", "Player", build.player),
        fields.line("homeworld", "Homeworld", build.homeworld),
        fields.number("age", "Starting age", build.age, 0, 999, optional=True),
        fields.line("height", "Height", build.height),
        fields.line("weight", "Weight", build.weight),
        fields.comma_list("tags", "Tags", build.tags),
        fields.choice("kind", "Played by", {"A player": "pc", "The gamemaster": "npc"}, build.kind),
        fields.prose("notes", "Notes", build.notes, "Tab leaves the notes."),
    ]
    return Form("Details", form, submit)


def detail_rows(app: "MusterApp", character: Character, change: Change) -> Iterator[Row]:
    build, rules = character.build, character.rules

    yield Row("Name, rank, homeworld, notes…", "", app.opening(lambda: details_form(build, rules, change)), build.notes)
    portrait = app.opening(lambda: _portrait_form(app, change))
    yield Row("Portrait…", "set" if build.portrait else "none", portrait, "A picture for the sheet's frame.")
    equipment = ", ".join(build.equipment)
    yield Row("Equipment…", equipment or "none", app.opening(lambda: _equipment_form(build, change)), equipment)
    for index, weapon in enumerate(build.weapons):
        edit = app.opening(partial(_weapon_form, weapon, change))
        yield Row(weapon.name, weapon.damage, edit, "Enter changes or removes it.", key=("weapon", index))
    if len(build.weapons) < LONGEST_LIST:
        yield Row(
            "Add a weapon…", "", app.opening(lambda: _weapon_form(None, change)), "Copy its figures from your rulebook."
        )
    if rules.weapons or rules.kits:
        yield Row("Pick a weapon or a kit…", "", app.opening(lambda: _stores(rules, change)), "From the house rules.")


def _equipment_form(build: Build, change: Change) -> Form:
    def submit(values: Values) -> None:
        lines = (line.replace("\t", " ").strip() for line in values["equipment"].splitlines())
        items = tuple(filter(None, lines))
        if len(items) > LONGEST_LIST or any(len(item) > LONGEST_NAME for item in items):
            raise MusterError(f"The limit is {LONGEST_LIST} items, of {LONGEST_NAME} letters each.")
        change(lambda now: now.but(equipment=items))

    return Form("Equipment", [fields.prose("equipment", "One to a line", "\n".join(build.equipment))], submit)


def _weapon_form(weapon: TypedWeapon | None, change: Change) -> Form:
    def replaced(build: Build, values: Values) -> Build:
        weapons = list(build.weapons)
        at = weapons.index(weapon) if weapon in weapons else len(weapons)
        weapons[at : at + 1] = [TypedWeapon(**values)] if values["name"] else []
        return build.but(weapons=tuple(weapons))

    def submit(values: Values) -> None:
        change(lambda build: replaced(build, values))

    name = fields.line("name", "Name", weapon.name if weapon else "", required=weapon is None)
    figures = [fields.line(key, label, getattr(weapon, key, "")) for key, label in _WEAPON_FIGURES.items()]
    return Form("Weapon", [name, *figures], submit, about="Clear the name to remove it." * bool(weapon))


def _stores(rules: Rules, change: Change) -> Picker:
    def take(names: tuple[str, ...], items: tuple[str, ...]) -> None:
        keys = [rules.index("weapon").require(name) for name in names]
        weapons = [TypedWeapon(name=key, **rules.weapons[key].model_dump(include=set(_WEAPON_FIGURES))) for key in keys]
        change(lambda now: now.but(weapons=(*now.weapons, *weapons), equipment=(*now.equipment, *items)))

    rows = [
        Row(name, rules.weapons[name].damage, partial(take, (name,), ()), rules.weapons[name].about)
        for name in rules.offered("weapon")
    ]
    rows += [
        Row(name, "kit", partial(take, kit.weapons, kit.items), ", ".join([*kit.weapons, *kit.items]))
        for name, kit in rules.kits.items()
        if not kit.disabled
    ]
    return Picker("Weapons and kits", rows)


def _portrait_form(app: "MusterApp", change: Change) -> Form:
    def submit(values: Values) -> None:
        path = values["path"]
        name = keep_portrait(app.session.home, read_bytes(path), str(path)) if path else ""
        change(lambda build: build.but(portrait=name))

    about = "A JPEG or PNG; it is cropped to fit. Leave this empty for none."
    return Form("Portrait", [fields.path("path", "Picture file")], submit, about=about)


def waiver_rows(app: "MusterApp", character: Character, change: Change) -> Iterator[Row]:
    def waive(problem: Problem) -> None:
        def submit(values: Values) -> None:
            waiver = Waiver(code=problem.code, subject=problem.subject, note=values["note"])
            change(lambda build: build.but(waivers=(*build.waivers, waiver)))

        about = f"{problem.cause} The waiver will show wherever the character does."
        app.push_screen(Form("Waive a rule", [fields.line("note", "Why")], submit, "Waive", about))

    def withdraw(waiver: Waiver) -> None:
        change(lambda build: build.but(waivers=tuple(each for each in build.waivers if each != waiver)))

    waivable = [problem for problem in character.problems if not problem.code.endswith((".missing", ".unfilled"))]
    if waivable or character.build.waivers:
        yield heading("For the gamemaster")
    for problem in waivable:
        yield Row(f"Waive: {problem.cause}", act=partial(waive, problem), detail=problem.message)
    causes = {waiver.code + waiver.subject: problem.cause for problem, waiver in character.waived}
    for waiver in character.build.waivers:
        cause = causes.get(waiver.code + waiver.subject, f"{waiver.code}, no longer needed")
        yield Row(f"Withdraw the waiver: {cause}", act=partial(withdraw, waiver), detail=f"{cause} {waiver.note}")
