"""Downloads hold every row, at a cost that a visitor cannot multiply."""

import threading
from contextlib import ExitStack

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import downloads
from encounters.exports import history, listings
from encounters.ledger import decrees
from encounters.ledger.cast import Cast
from encounters.models import Ruling
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import all_receipts
from encounters.rules.values import Act, Decree
from tests.support.club import DRAW, MARCH_8, REVERSED_1, command, text


@pytest.fixture
def varied(club):
    """It has a lapse, a void game, a landless side, a concession and a decree."""
    club.both_games()
    club.play("Pandora (Åsa) 1-1 Lilith (Sam, #12), 25ss, Pandora conceded", MARCH_8)
    command("amend", "war", 1, REVERSED_1, "--reason", "Swapped")
    command("void", "war", 3, "--reason", "Never played")
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.SALT, 35)], "Blight")
    assert club.lapsed()
    assert club.game(3).conceded
    return club


def test_the_historys_rows_are_those_that_receipts_give(varied, monkeypatch):
    monkeypatch.setattr(history, "ROWS_AT_ONCE", 3)
    cast, entries = Cast(varied.campaign), varied.campaign.entries.all()
    listing = listings.LISTINGS["encounters"]
    assert list(history.game_rows(cast, entries)) == list(listing.rows(listing.items(Moment(cast))))
    for ordered in (entries, entries.order_by("-number", "position")):
        told = listings.history_rows(all_receipts(cast, ordered))
        assert list(history.game_and_decree_rows(cast, ordered)) == list(told)


def test_the_historys_queries_do_not_grow_with_its_games(club, client, monkeypatch):
    monkeypatch.setattr(history, "ROWS_AT_ONCE", 1)
    counts = set()
    for score in range(3):
        club.play(DRAW.replace("2-2", f"{score}-{score}"))
        with CaptureQueriesContext(connection) as queries:
            client.get(club.url("history"), {"export": "xlsx", "decrees": "yes"})
        counts.add(len(queries))
    assert len(counts) == 1


def test_rulings_are_downloaded_in_the_order_found(club, client, monkeypatch):
    monkeypatch.setattr(listings, "RULINGS_AT_ONCE", 2)
    for subject, answer in (("", "Yes."), ("", ""), ("Salt", "No."), ("", "Maybe.")):
        Ruling.objects.create(campaign=club.campaign, subject=subject, question="Salt?", answer=answer)
    lines = client.get(club.url("rulings"), {"q": "salt", "export": "csv"}).content.decode().splitlines()
    assert lines[1:] == ["3,Salt,Salt?,No.", "1,,Salt?,Yes.", "4,,Salt?,Maybe."]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_large_file_is_sent_from_disk_and_is_the_same(varied, organiser, monkeypatch, form):
    in_memory = organiser.get(varied.url("history"), {"export": form})
    monkeypatch.setattr(downloads, "MOST_BYTES_IN_MEMORY", 100)
    from_disk = organiser.get(varied.url("history"), {"export": form})
    assert b"".join(from_disk.streaming_content) == in_memory.content
    for header in ("Content-Type", "Content-Disposition"):
        assert from_disk[header] == in_memory[header]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_only_a_visitors_long_download_is_turned_away_while_others_are_made(
    club, client, organiser, monkeypatch, form
):
    club.both_games()
    monkeypatch.setattr(downloads, "SHORT_ROWS", 2)
    address = f"{club.url('history')}?export={form}"
    with downloads._places, downloads._places:
        refused = client.get(address)
        assert (refused.status_code, refused["Retry-After"]) == (429, "5")
        assert "Try again in a few seconds" in text(refused)
        assert client.get(f"{address}&number=1").status_code == 200
        assert organiser.get(address).status_code == 200
    # Each gives its place back.
    assert [client.get(f"{address}&{again}").status_code for again in range(3)] == [200] * 3


def test_a_second_long_download_waits_for_the_first(monkeypatch):
    monkeypatch.setattr(downloads, "SHORT_ROWS", 0)
    made = []

    def second():
        with ExitStack() as turn:
            made.extend(downloads._in_turn([["second"]], turn))

    waiting = threading.Thread(target=second)
    with ExitStack() as turn:
        rows = list(downloads._in_turn([["first"]], turn))
        waiting.start()
        waiting.join(0.05)
        made.extend(rows)
    waiting.join()
    assert made == [["first"], ["second"]]
