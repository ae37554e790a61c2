"""Copies of one career log, each played on its own, and merged."""

from datetime import date
from functools import reduce
from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from muster.character.career import with_taken_back
from muster.character.log_merging import changed_entries, maybe_doubled, merge_logs
from muster.character.model import log
from muster.character.model.build import Build


def points(amount, day=None, key=""):
    return log.Award(kind="award", adventure_points=amount, date=day and date(3059, 1, day), id=key)


def merged(*logs):
    """Whoever is asked about an edited entry takes the larger award."""

    def larger(*versions):
        return max(versions, key=lambda entry: entry.adventure_points)

    return reduce(lambda ours, theirs: merge_logs(ours, theirs, larger), logs)


def test_a_merge_keeps_like_entries_apart_by_their_ids_and_falls_by_date():
    shared = [points(1, 1), points(1, 1)]
    player, gamemaster = [*shared, points(4, 9, "p")], [*shared, points(4, 5, "g"), points(4, 9, "h")]
    assert [each.id for each in merged(player, gamemaster)] == ["", "", "g", "h", "p"]
    assert changed_entries(player, merged(player, gamemaster)) == [2, 3]


def test_an_entry_that_was_edited_in_one_copy_stays_one_entry():
    assert merged([points(5, 1, "a")], [points(50, 1, "a")]) == (points(50, 1, "a"),)


def test_on_one_day_a_death_comes_last_whatever_the_ids():
    for keys in ("ab", "ba"):
        logs = [
            [log.ChangeStatus(kind="status", status=each, id=key)]
            for each, key in zip(("killed", "captured"), keys, strict=True)
        ]
        assert merged(*logs)[-1].status == merged(*logs[::-1])[-1].status == "killed"


def test_what_both_copies_recorded_separately_is_pointed_out_from_either_side():
    shared = [points(4, 1, "s")]
    player = [*shared, points(4, 2, "p"), points(5, 3, "q"), points(5, 4, "r")]
    gamemaster = [*shared, points(4, 9, "g").replace(note="the raid"), points(4, 10, "h")]
    both = merged(player, gamemaster)
    assert maybe_doubled(player, gamemaster, both) == maybe_doubled(gamemaster, player, both) == [4]
    assert maybe_doubled(both, gamemaster, both) == []


KEYS = st.text("abcdef", min_size=2, max_size=2)
ADDING = st.tuples(st.sampled_from(["award", "killed", "captured"]), st.none() | st.integers(1, 4), KEYS)
CHANGING = st.tuples(st.sampled_from(["edit", "take back or put back"]), st.integers(0, 9), KEYS)
PLAY = st.lists(ADDING | CHANGING, max_size=7)


def played(entries, acts, who):
    entries = list(entries)
    for number, (act, figure, key) in enumerate(acts):
        place = figure % len(entries) if entries and figure is not None else None
        if act == "take back or put back" and entries:
            entries = list(with_taken_back(Build(log=entries), place, not entries[place].taken_back).log)
        elif act == "edit" and entries and entries[place].kind == "award":
            entries[place] = entries[place].replace(adventure_points=entries[place].adventure_points + 1 + number)
        elif act in ("award", "killed", "captured"):
            entry = points(1, figure, f"{key}{who}{number}")
            if act != "award":
                entry = log.ChangeStatus(kind="status", status=act, date=entry.date, id=entry.id)
            entries.insert(log.place_for(entries, entry), entry)
    return tuple(entries)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(PLAY, PLAY, PLAY, PLAY)
def test_three_copies_merge_to_one_result_in_any_order_and_however_often(start, one, two, three):
    shared = played([], start, "s")
    copies = [played(shared, acts, who) for acts, who in ((one, "x"), (two, "y"), (three, "z"))]
    whole = merged(*copies)
    for first, second, third in permutations(copies):
        assert merged(first, second, third) == merged(first, merged(second, third)) == whole
        assert (
            merged(whole, first)
            == merged(first, whole)
            == merged(merged(first, second), merged(second, third))
            == whole
        )

    keys = [entry.id for entry in whole]
    assert sorted(keys) == sorted({entry.id for copy in copies for entry in copy})
    for copy in copies:
        own = [entry.id for entry in copy]
        assert [key for key in keys if key in own] == own
    for entry in whole:
        versions = [each for copy in copies for each in copy if each.id == entry.id]
        turns = max(2 * each.put_back + each.taken_back for each in versions)
        assert entry.taken_back == (turns % 2 == 1)
