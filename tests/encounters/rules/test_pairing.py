from collections import Counter

from hypothesis import example, given, settings
from hypothesis import strategies as st

from encounters.rules.pairing import Entrant, pair

PEOPLE = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), st.integers(0, 3)), max_size=30)


@settings(max_examples=40)
@given(PEOPLE)
@example([(n / 41, n % 7, n % 4) for n in range(41)])
@example([(n / 30, 2 if n % 3 else n % 7, n % 2) for n in range(30)])
def test_people_who_share_masters_are_kept_apart_and_sit_out_in_turn(rows):
    # Masters 0 and 1 are landless.
    entrants = [
        Entrant(person, strength, master < 2, 0, brings=master, sat_out=sat_out)
        for person, (strength, master, sat_out) in enumerate(rows)
    ]
    kinds = [max(master, 1) for _, master, _ in rows]
    pairs, out = pair(entrants, {})
    assert sorted([*out, *(person for two in pairs for person in two)]) == list(range(len(rows)))
    assert all(kinds[first] != kinds[second] for first, second in pairs)
    commonest, count = Counter(kinds).most_common(1)[0] if rows else (0, 0)
    assert len(pairs) == min(len(rows) // 2, len(rows) - count)
    could_sit_out = [each for each in entrants if kinds[each.master] == commonest or 2 * count <= len(rows)]
    fairest = sorted(each.sat_out for each in could_sit_out)[: len(out)]
    assert sorted(entrants[person].sat_out for person in out) == fairest


@settings(max_examples=40)
@given(st.lists(st.sampled_from([0, 0.5, 1]), max_size=24), st.integers(1, 10_000))
@example([0.5] * 8, 7)
def test_ties_fall_the_same_way_wherever_the_ids_start(strengths, first_id):
    def places_at_tables(start):
        entrants = [Entrant(start + place, strength, False, 0) for place, strength in enumerate(strengths)]
        pairs, out = pair(entrants, {})
        return [(first - start, second - start) for first, second in pairs], [each - start for each in out]

    assert places_at_tables(first_id) == places_at_tables(0)
