"""Format 2 adds a table of scenarios, a bin for forces, the table's date, and more to each character's summary."""

from collections.abc import Iterable

from muster.roster.records import rank_order
from muster.roster.store import Stored
from muster.rules.designs import battle_value
from muster.rules.loading import built_in_rules
from muster.rules.schema import DEFAULT_FACTION


def complete_summaries(records: Iterable[Stored]) -> None:
    """From what each summary of format 1 says already: evaluating thousands of characters would take seconds."""
    rules = built_in_rules()
    for summary in (record.get("summary") for record in records):
        if not isinstance(summary, dict):
            continue
        summary["status"] = "active"
        summary["rank_order"] = rank_order(str(summary.get("rank")), rules.faction(DEFAULT_FACTION))
        gunnery, _, piloting = str(summary.get("skills")).partition("/")
        mech = rules.mechs.get(str(summary.get("mech")))
        is_rated = mech is not None and gunnery.isdecimal() and piloting.isdecimal()
        summary["battle_value"] = battle_value(mech, int(gunnery), int(piloting)) if mech and is_rated else None
