"""Brings what earlier releases stored up to date, as it is read.

Format 2 added a table of scenarios, a bin for forces, the table's date, and more to each character's summary. Format 3
added keys whose absence means what it did before. So an older build or force needs nothing but its new number, except
that `Force` marks the seats of a Star of Elementals, since a force comes in files too.
"""

from contextlib import suppress
from typing import Any

from muster.character.drafting.draft import WIZARD_STEPS
from muster.character.engine.evaluate import evaluate
from muster.errors import MusterError
from muster.roster.records import Contents, Stored, summary_of
from muster.rules.book import built_in_rules
from muster.rules.house import rules_with
from muster.rules.schema.base import DEFAULT_FACTION

_RETIRED_WISHES = ("raisable", "school_weights")


def update_summaries(contents: Contents) -> None:
    for record in contents.characters.raw.values():
        summary = record.get("summary")
        if not isinstance(summary, dict):
            continue
        if contents.meta["format"] == 1:
            _complete(summary)
        # Untrained targets used to be left blank, and only 309 'Mechs had a Battle Value.
        if summary.get("mech") and ("–" in str(summary.get("skills")) or summary.get("battle_value") is None):
            with suppress(MusterError):
                build = contents.characters.read(record)
                now = summary_of(evaluate(build, rules_with(build.house_rules)))
                summary |= {"skills": now["skills"], "battle_value": now["battle_value"]}


def _complete(summary: Stored) -> None:
    """Fill in a summary of format 1 from what it says already: evaluating thousands of characters takes seconds."""
    rules = built_in_rules()
    summary["status"] = "active"
    summary["rank_order"] = rules.faction(DEFAULT_FACTION).rank_order(str(summary.get("rank")))
    gunnery, _, piloting = str(summary.get("skills")).partition("/")
    targets = (int(target) if target.isdecimal() else None for target in (gunnery, piloting))
    summary["battle_value"] = rules.machines[str(summary.get("mech"))].value_with(*targets)


def migrated_draft(tables: Any) -> Any:
    """Bring a draft up to date. One of format 1 does not say what its player saw, so all of it is taken as seen."""
    if not isinstance(tables, dict) or "seen" in tables or not isinstance(tables.get("wishes"), dict):
        return tables
    return tables | {
        "wishes": {key: value for key, value in tables["wishes"].items() if key not in _RETIRED_WISHES},
        "proposed": (),
        "seen": WIZARD_STEPS,
        "furnished": WIZARD_STEPS if tables.get("revision") is not None else (),
        "step": tables.get("step") or "review",
    }
