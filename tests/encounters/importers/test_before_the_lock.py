"""An import is read and judged before the lock, and stored only if the campaign is still as it was."""

import datetime as dt
from functools import partial

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign, Master, Version
from campaign.services.outcome import Outcome
from campaign.services.perform import MOST_PREPARATIONS, Prepared, TwoStep, perform
from campaign.services.rows import Edit, save_row
from campaign.source import Source
from campaign.tabular import layout
from encounters.importers import rulings
from encounters.importers.reading import Choices
from encounters.importers.services.results import import_results, prepare_results
from encounters.ledger import player_reports
from encounters.models import Entry
from territories.geometry import regions
from territories.models import Territory
from tests.support.club import GAME_1, GAME_2, MARCH_1, MARCH_8, REVERSED_1, Club, command, hidden, text
from tests.support.database import everything_stored
from tests.support.locking import overtaken_by

BOTH = f"2021-03-01 {GAME_1}\n2021-03-08 {GAME_2}"
committing = pytest.mark.django_db(transaction=True)


def importing(lines, **options):
    source = Source("results.txt", lines.encode())
    return TwoStep(partial(prepare_results, source=source, layout=None, choices=Choices(), **options))


def shown(attempt):
    outcome = attempt.outcome
    receipts = [(each.text(), each.json(), each.sides[0].buff) for each in outcome.receipts]
    return attempt.digest, outcome.is_ready, outcome.sentences(), outcome.first_receipt, receipts


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("opening", "lines", "options", "says"),
    [
        ("Ramos 35; von Schill 9; Lilith 12", BOTH, {}, "Lilith takes #9"),
        (
            "Ramos 35; von Schill 9; Lilith 12",
            BOTH,
            {"first_receipt": 1, "most_receipts": 1},
            "Lilith takes #9",
        ),
        ("Ramos 35; von Schill 9; Lilith 12", f"{BOTH}\n2021-03-09 {REVERSED_1}", {}, "Ramos takes #9"),
        ("Ramos 35; von Schill 9", f"2021-03-01 {GAME_1}", {}, "Ramos wins the campaign"),
        (
            "Ramos 35; von Schill 9; Lilith 12",
            BOTH.replace("Ramos", "Doc"),
            {"aliases": {"Doc": 1}},
            "Ramos takes",
        ),
    ],
    ids=["new players", "a later page", "a problem", "a victory", "an alias"],
)
def test_a_preview_only_reads_and_shows_what_trying_it_shows(opening, lines, options, says):
    club, service = Club(opening), importing(lines, **{"most_receipts": 9} | options)
    with CaptureQueriesContext(connection) as queries:
        foreseen = perform(service, club.campaign, "a test", dry_run=True)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not any("FOR UPDATE" in query["sql"] for query in queries)

    tried = perform(lambda writer: service(writer), club.campaign, "a test", dry_run=True)
    assert shown(foreseen) == shown(tried)
    assert says in " ".join(each.text() for each in foreseen.outcome.receipts)


@pytest.mark.django_db
def test_a_preview_tells_of_a_report_that_the_import_lets_in():
    club = Club()
    Campaign.objects.update(confirmation=Campaign.Confirmation.NOBODY)
    jon = club.campaign.players.create(name="Jon M")
    with club.writing() as book:
        player_reports.submit(book, club.dated(GAME_2, MARCH_8), jon.pk)
    before = everything_stored()
    preview = perform(importing(f"2021-03-01 {GAME_1}"), club.campaign, "a test", dry_run=True)
    assert "A report that was waiting is recorded too" in preview.outcome.follow_ups[0]
    assert everything_stored() == before


@pytest.mark.django_db
def test_the_service_still_works_in_one_step():
    club, source = Club(), Source("results.txt", BOTH.replace("Ramos", "Doc").encode())
    service = partial(import_results, source=source, layout=None, choices=Choices(), aliases={"Doc": 1})
    assert perform(service, club.campaign, "a test").kept
    club.holds("Ramos 35; Lilith 9 12")
    assert Master.objects.get(name="Ramos").aliases == "Doc"


@committing
def test_a_game_recorded_meanwhile_is_seen_as_a_repeat():
    club = Club()
    first = importing(f"2021-03-01 {GAME_1}")
    attempt = overtaken_by(club.campaign, first, lambda: perform(importing(BOTH), club.campaign, "a test"))
    assert (attempt.kept, len(attempt.outcome.plan.repeats), club.games()) == (True, 1, 2)
    club.holds("Ramos 35; Lilith 9 12")


@committing
def test_an_alias_taken_away_meanwhile_is_not_used():
    club = Club()
    Master.objects.filter(name="Ramos").update(aliases="Doc")
    first = partial(save_row, model=Master, edit=Edit({"aliases": ""}, club.masters["Ramos"].pk))
    service = importing(BOTH.replace("Ramos", "Doc"))
    attempt = overtaken_by(club.campaign, first, lambda: perform(service, club.campaign, "a test"))
    assert (attempt.kept, len(attempt.outcome.plan.problems), club.games()) == (False, 2, 0)


@committing
def test_a_buff_reworded_meanwhile_is_stored_as_it_now_reads():
    club = Club()
    first = partial(
        save_row, model=Territory, edit=Edit({"buff": "New"}, Territory.objects.get(number=35).pk)
    )
    overtaken_by(club.campaign, first, lambda: perform(importing(BOTH), club.campaign, "a test"))
    assert club.game(1).a_buff == "New"


@committing
def test_a_confirmation_that_is_overtaken_shows_the_new_preview():
    club, client = Club(), Client()
    client.force_login(User.objects.create_superuser("olive"))
    form = hidden(client.post(club.url("import-results"), {"pasted": BOTH})) | {"save": ""}
    first = importing(f"2021-03-01 {GAME_1}")
    answer = overtaken_by(club.campaign, first, lambda: client.post(club.url("import-results"), form))
    assert "1 new game, 1 repeat" in text(answer)
    assert club.games() == 1


@pytest.mark.django_db
@pytest.mark.parametrize("change", ["a write", "midnight"])
def test_a_preparation_that_is_always_overtaken_is_last_made_under_the_lock(change, monkeypatch):
    campaign, depths = Campaign.objects.create(slug="war", name="War"), []

    def prepare(campaign):
        depths.append(len(connection.atomic_blocks))
        turn = len(depths)
        if change == "midnight":
            monkeypatch.setattr(Campaign, "today", lambda self: MARCH_1 + dt.timedelta(turn))
        else:
            Version.touch(campaign.pk)
        return Prepared(lambda writer: Outcome(pk=turn))

    outside = len(connection.atomic_blocks)
    attempt = perform(TwoStep(prepare), campaign, "a test")
    assert depths == [outside] * MOST_PREPARATIONS + [outside + 1]
    assert (attempt.kept, attempt.outcome.pk) == (True, MOST_PREPARATIONS + 1)


@committing
@pytest.mark.parametrize("door", ["page", "command"])
@pytest.mark.parametrize(
    ("kind", "content", "slow_step"),
    [
        ("results", BOTH, (Entry, "__init__")),
        ("masters", "name\nTara", (layout.Layout, "every_row")),
        ("territories", "number,name\n1,Mill", (layout.Layout, "every_row")),
        ("rulings", "Q. Why?\nA. Because.", (rulings.Text, "in_row")),
        ("map", '<svg><path id="Hollow Marsh" d="M0 0h9v9z"/></svg>', (regions, "fitted")),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isalpha() else "",
)
def test_no_file_is_read_under_the_lock(door, kind, content, slow_step, monkeypatch, tmp_path):
    club, path, client = Club(), tmp_path / "file.txt", Client()
    path.write_text(content)
    client.force_login(User.objects.create_superuser("olive"))
    lines_before, is_locked, calls = club.campaign.log.count(), [], []
    step, wait_for_writers = getattr(*slow_step), Version.wait_for_writers

    def noted_step(*args, **options):
        calls.append(bool(is_locked))
        return step(*args, **options)

    monkeypatch.setattr(*slow_step, noted_step)
    monkeypatch.setattr(Version, "wait_for_writers", lambda pk: is_locked.append(pk) or wait_for_writers(pk))
    if door == "command":
        command(f"import_{kind}", "war", path)
    else:
        address = club.url(f"import-{kind}")
        with path.open() as file:
            form = hidden(client.post(address, {"file": file}))
        is_locked.clear()
        form.pop("assigned", None)  # The columns are left as they were found.
        client.post(address, form | {"save": "", "create": "on"})
    assert club.campaign.log.count() > lines_before
    assert set(calls) == {False}
