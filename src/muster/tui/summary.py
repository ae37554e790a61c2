"""A character in a narrow pane."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from muster.character import figures
from muster.character.model.character import Character
from muster.exchange.stat_block import heading
from muster.rules.describe import describe_mech, describe_weapons
from muster.tui.look import labelled


def vitals(character: Character) -> Iterator[RenderableType]:
    yield Text(" ".join(name.upper() for name in character.attributes), "muted")
    yield Text(" ".join(f"{value:^3}" for value in character.attributes.values()), "bold")
    pilot = figures.pilot_skills(character)
    targets = {"Gunnery": pilot.gunnery, "Piloting": pilot.piloting}
    if held := [labelled(name, f"{target}+") for name, target in targets.items() if target is not None]:
        yield Text(" ").join(held)
    yield labelled("Edge", str(character.edge))


def background(character: Character) -> Iterator[RenderableType]:
    course, mos = character.course, character.mos
    outcome = {"washed-out": ", washed out", "rejected": ", rejected"}.get(character.admission or "", "")
    lines = {
        "Race": character.build.race * (character.build.race != "Human"),
        "School": f"{course.school.label}{outcome}" if course else "none",
        "MOS": mos.name if mos else "",
        "Unit": figures.unit_name(character),
        "Has": ", ".join(map(str, character.advantages)),
        "Machine": character.mech or character.weight_class or "",
    }
    return (labelled(label, text) for label, text in lines.items() if text)


def skill_lines(character: Character, width: int) -> Iterator[RenderableType]:
    for skill in sorted(character.levels, key=lambda skill: (-character.level(skill), skill)):
        name = Text(skill if width > 26 else skill.replace("BattleMech", "Mech").replace("Technician", "Tech"))
        name.truncate(max(8, width - 6), overflow="ellipsis", pad=True)
        yield Text.assemble(name, f" {character.level(skill)}", (f"{character.target(skill):>3}+", "muted"))


def preview(character: Character, width: int) -> list[RenderableType]:
    build, mech = character.build, character.rules.mechs.get(character.mech or "")
    about = [character.age is not None and f"age {character.age}", build.homeworld and f"of {build.homeworld}"]
    lines = [
        Text(heading(character), "heading"),
        Text(", ".join(part for part in (*about, *build.tags) if part), "muted"),
        *(Text(f"! {mark}", "warning") for mark in figures.marks(character)),
        *vitals(character),
        *background(character),
        Text(f"{describe_mech(mech)}. {describe_weapons(mech)}." if mech and width > 40 else "", "muted"),
        Text(build.notes, "italic"),
    ]
    return [*filter(None, lines), Text(), *skill_lines(character, min(width, 36))]
