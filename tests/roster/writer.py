"""A process that changes the roster until it is killed, saying when it starts and finishes each commit."""

import sys
from itertools import count
from pathlib import Path

from muster.roster.store import Roster


def state_after(step, name):
    """Which records exist, and what each holds: an insert, an edit and a delete, in turn."""
    cycle, phase = divmod(step, 3)
    return [{f"{name}-{cycle}": "new"}, {f"{name}-{cycle}": "edited"}, {}][phase] | {f"{name}-count": str(step)}


def main(home, name, first, last):
    roster = Roster(Path(home), lock_seconds=100)
    for step in count(int(first)):
        if step == int(last):
            return
        with roster.transaction() as contents:
            state = state_after(step, name)
            mine = [key for key in contents.characters.raw if key.startswith(f"{name}-")]
            contents.characters.remove([key for key in mine if key not in state])
            contents.characters.put_records([{"id": key, "build": {"name": value}} for key, value in state.items()])
            total = contents.characters.raw.get("total", {"build": {"age": 0}})["build"]["age"]
            contents.characters.put_records([{"id": "total", "build": {"age": total + 1}}])
            print("committing", step, flush=True)
        print("done", step, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
