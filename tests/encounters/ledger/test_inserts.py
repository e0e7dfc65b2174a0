"""The quick way of inserting stores what `bulk_create` would."""

import pytest

from encounters.archive.read import NUMEROUS
from encounters.ledger import inserts
from encounters.models import Entry
from tests.support.club import GAME_1, GAME_2


def test_both_ways_store_the_same_rows(club, monkeypatch):
    club.play(GAME_1)
    club.play(GAME_2)
    monkeypatch.setattr(inserts, "MOST_ROWS", 3)
    games, stored = list(club.campaign.entries.games().values()), []
    for start, insert in (
        (100, Entry.objects.bulk_create),
        (200, lambda rows: inserts.insert_models(Entry, rows)),
    ):
        copies = [
            Entry(**game | {"id": None, "number": number, "position": number})
            for number, game in enumerate(games * 2, start)
        ]
        insert(copies)
        rows = [Entry.objects.values().get(pk=copy.pk) for copy in copies]
        assert [row["number"] for row in rows] == [copy.number for copy in copies]
        stored.append([row | {"id": None, "number": None, "position": None} for row in rows])
    assert stored[0] == stored[1]


@pytest.mark.parametrize("model", NUMEROUS)
def test_no_field_needs_what_the_quick_way_skips(model):
    for field in model._meta.concrete_fields:
        assert not getattr(field, "auto_now", False), field
        assert not getattr(field, "auto_now_add", False), field
        assert not field.has_db_default(), field
        assert field.get_internal_type() != "JSONField", field
