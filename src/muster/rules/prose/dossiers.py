"""What the schools and regiments are like, for a stranger to the setting. Nothing here is a rule."""

from functools import cache

from muster.rules.book import Rules
from muster.rules.data_files import read_extra
from muster.rules.schema.base import Line, Model, Name, Prose


class Dossier(Model):
    known_for: Line = ""
    place: Prose = ""


class SchoolDossier(Dossier):
    label: Line = ""
    """For a table, where the school's own short name would tell a stranger nothing."""
    who: Prose = ""
    yes: Prose = "Your name is on the list. Report at the start of term."
    no: Prose = "The list goes up, and your name is not on it."


class RegimentDossier(Dossier):
    corps: Line = ""


class _DossierFile(Model):
    schools: dict[Name, SchoolDossier]
    kensai_kami: SchoolDossier
    corps: dict[Name, Prose]
    regiments: dict[Name, RegimentDossier]


@cache
def _dossiers() -> _DossierFile:
    return read_extra("dossiers.toml", _DossierFile)


def school_dossier(key: str, rules: Rules) -> SchoolDossier:
    """Describe a school. One from house rules has only its own `about`."""
    return _dossiers().schools.get(key) or SchoolDossier(place=rules.schools[key].about)


def kensai_kami_dossier() -> SchoolDossier:
    return _dossiers().kensai_kami


def regiment_dossier(name: str, rules: Rules) -> RegimentDossier:
    """Describe a regiment. One from house rules has only its own `about`."""
    return _dossiers().regiments.get(name) or RegimentDossier(place=rules.regiments[name].about)


def about_corps(dossier: RegimentDossier) -> str:
    return _dossiers().corps.get(dossier.corps, "")
