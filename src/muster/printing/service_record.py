"""The service record: all that a gamemaster needs to check a character."""

from muster.character import figures
from muster.character.model.character import Character
from muster.printing.flow import Row, Section, Table, TableField, bullets
from muster.printing.pen import BODY, SMALL, STRONG, Pen
from muster.printing.wording import target_text

_HEIGHT = 13


def _dice(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces)) or "–"


def _applications(pen: Pen, width: float, character: Character) -> Section:
    fields = [
        TableField("School", 4, BODY),
        TableField("MOS", 3, BODY),
        TableField("Dice", 1.2, STRONG),
        TableField("Outcome", 3, BODY),
    ]
    table, rules, training = Table(pen, width, fields, _HEIGHT), character.rules, character.build.training
    rows: list[Row] = []
    for number, each in enumerate(training.applications, 1):
        school = rules.schools[each.school].name if each.school in rules.schools else each.school
        outcome = "Rejected"
        if number == len(training.applications):
            target = f", against {character.entrance_target}+" if character.entrance_target is not None else ""
            outcome = (character.admission or "unknown").replace("-", " ").capitalize() + target
            if character.admission == "admitted" and character.entrance_failed:
                outcome += ", despite the roll"
        mos = rules.mos[each.mos].name if each.mos in rules.mos else each.mos
        rows.append(table.row(school, mos, _dice(each.dice), outcome))
    if training.kensai_kami_dice or training.kensai_kami:
        outcome = "Attended" if training.kensai_kami else "Did not attend"
        rows.append(table.row(rules.kensai_kami.name, "", _dice(training.kensai_kami_dice), outcome))
    package = rules.packages.get(training.package or "")
    aside = f"{package.name} package" if package else "No package"
    return Section("Applications", rows or [table.row("None")], aside, table.labels())


def _ledger(pen: Pen, width: float, character: Character) -> Section:
    fields = [
        TableField("Roll", 7.1, BODY),
        TableField("Dice", 1.2, STRONG),
        TableField("Target then", 1.5, BODY),
        TableField("How", 1.4, BODY),
    ]
    table = Table(pen, width, fields, _HEIGHT)
    build = character.build
    rows = [table.row(roll.what, _dice(roll.dice), target_text(roll.target), roll.how) for roll in build.rolls]
    for leave in sorted(build.leaves, key=lambda leave: leave.after_rolls)[::-1]:
        rows.insert(leave.after_rolls, table.row(f"{leave.what}: the gamemaster allowed another try", "", "", "leave"))
    return Section("Ledger of rolls", rows or [table.row("None on record")], "In order, undone or not", table.labels())


def _origins(pen: Pen, width: float, character: Character) -> Section:
    fields = [TableField("Skill", 4, BODY), TableField("Level", 1.2, STRONG), TableField("From", 6, BODY)]
    table = Table(pen, width, fields, _HEIGHT)
    rows = [
        table.row(skill, f"{level} ({character.target(skill)}+)", figures.describe_parts(character.skill_parts[skill]))
        for skill, level in sorted(character.levels.items())
    ]
    return Section("Where the skills came from", rows, labels=table.labels())


def _career(pen: Pen, width: float, character: Character) -> Section:
    table = Table(
        pen,
        width,
        [TableField("No.", 0.5, SMALL), TableField("Date", 1.2, SMALL), TableField("Entry", 9.5, SMALL)],
        11.5,
    )
    rows = [
        table.row(str(number), str(event.date), event.text + (f". DOES NOT HOLD: {event.flaw}" if event.flaw else ""))
        for number, event in enumerate(character.history, 1)
    ]
    return Section("Career log", rows or [table.row("", "", "No entries yet")], labels=table.labels())


def service_record(pen: Pen, width: float, character: Character) -> list[Section]:
    mech = character.build.mech
    rating = figures.explain_rating(character)
    if mech.dice:
        rating += f"; 'Mech dice {_dice(mech.dice)}" + (f", read in column {mech.column}" if mech.column else "")
    totals = [
        *figures.explain_budgets(character),
        "; ".join(figures.explain_attribute(character, name).partition(";")[0] for name in character.attributes),
        figures.explain_edge(character),
        *([rating] if character.faction.is_rated else []),
        *(figures.marks(character) or ["Breaks no rule."]),
    ]
    return [
        _applications(pen, width, character),
        _ledger(pen, width, character),
        _origins(pen, width, character),
        Section("Accounts", bullets(pen, totals, width)),
        _career(pen, width, character),
    ]
