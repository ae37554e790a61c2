"""The fields that the forms for NPCs, forces and scenarios share."""

from muster.rules.book import Rules
from muster.rules.schema import DEFAULT_FACTION, EXPERIENCES, RATINGS, WEIGHT_CLASSES
from muster.tui.shell import fields
from muster.tui.shell.fields import Field, Values

ABOUT = "What you leave open is rolled. ← → change a choice; Enter lists them."


def factions(rules: Rules) -> dict[str, str]:
    """Their ids by their names, the Combine first."""
    keys = sorted(rules.offered("faction"), key=lambda key: key != DEFAULT_FACTION)
    return {rules.faction(key).name: key for key in keys}


def faction_field(rules: Rules, label: str = "Faction") -> Field:
    return fields.choice("faction", label, factions(rules))


def seed_field() -> Field:
    return fields.number("seed", "Seed", None, 0, 2**63 - 1, "The same seed gives the same result.", unset="any")


def regiment_field(rules: Rules) -> Field:
    field = fields.named("regiment", "Regiment", rules.index("regiment"), unset="any")
    return field.when(lambda chosen: rules.regiments_of(chosen["faction"]))


def force_fields(rules: Rules) -> list[Field]:
    """For a `ForceRequest`, in a form that has a field "faction"."""

    def sizes(chosen: Values) -> dict[str, str]:
        faction = rules.faction(chosen["faction"])
        units = faction.units.items()
        return {f"{size.title()} ({faction.lance_size * lances} pilots)": size for size, lances in units}

    rating = fields.one_of("rating", "Equipment rating", RATINGS, "The usual", about="A has the best 'Mechs.")
    elementals = fields.switch("elementals", "Elementals", caption="Battle armour in place of 'Mechs")
    return [
        fields.depending("size", "Size", sizes),
        regiment_field(rules),
        fields.one_of("experience", "Experience", EXPERIENCES, "Rolled"),
        fields.one_of("weight_class", "Weight class", WEIGHT_CLASSES, "Rolled"),
        rating.when(lambda chosen: rules.faction(chosen["faction"]).is_rated),
        elementals.when(lambda chosen: rules.faction(chosen["faction"]).clan),
        fields.line("name", "Name", hint="made up"),
    ]


def given(values: Values) -> Values:
    """Without what was hidden or left open, so that a request keeps its own defaults."""
    return {key: value for key, value in values.items() if value is not None}
