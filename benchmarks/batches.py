"""A long queue of waiting games, editing a buff, and changing many rows at once."""

import datetime as dt
import gzip
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import partial
from itertools import count
from unittest import mock

from django.contrib.auth.models import User
from django.db import transaction

from benchmarks.figures import Figure
from benchmarks.pages import queries_in
from benchmarks.rig import Browser, campaign_of, floors, invented
from campaign.models import Campaign, Version
from campaign.services.perform import perform
from encounters import demo
from encounters.ledger import derive, land, state, waiting
from encounters.ledger.book import commit
from encounters.ledger.record import Dated
from encounters.models import LogLine, Ruling
from encounters.rules.values import Holding
from encounters.services import correct, seasons
from encounters.services.ledger_change import NO_TERMS
from territories.geometry import plan

QUEUE = 200
SHORT_QUEUE = 20
# The most queries for each hundred rows that a bulk change touches. One at a time takes at least a hundred.
IN_BATCHES = 25
serials = count()


def measure() -> Iterator[Figure]:
    organiser = Browser(signed_in=True)
    yield from queues(organiser, "since the last game", spread=False)
    yield from queues(organiser, "over 50 past days", spread=True)
    large = campaign_of(5_000, "batches-large", masters=200, territories=600)
    yield Figure("Edit a buff, when large", floors(partial(editing_a_buff, large, organiser), 11), 15)
    User.objects.filter(is_superuser=True).update(is_staff=True)
    yield deleting_districts(large, organiser)
    yield from voiding(large, organiser)
    yield from next_season(large)
    yield from undoing_an_import()


def queues(organiser: Browser, where: str, spread: bool) -> Iterator[Figure]:
    campaign = campaign_of(500, f"queue-{next(serials)}")
    games = _past_games(campaign) if spread else _new_games(campaign)
    pages = {
        f"To do with {QUEUE} reports": (campaign.url("todo"), True),
        f"A receipt with {QUEUE} games waiting": (f"{campaign.url('encounter', 500)}?recorded", False),
    }
    for name, (address, are_reports) in pages.items():
        view = partial(_unseen, organiser, address)
        _queue_up(campaign, games[:: QUEUE // SHORT_QUEUE], are_reports)
        few = queries_in(view())
        _queue_up(campaign, games, are_reports)
        yield Figure(f"{name} {where}", floors(view, 7), 50)
        yield Figure(f"Its queries, against those with {SHORT_QUEUE}", queries_in(view()), few, "queries")


def _unseen(browser: Browser, address: str) -> Callable[[], bytes]:
    """A request with a new ending to its query, so that no cache can answer it."""
    return partial(browser.ask, f"{address}{'&' if '?' in address else '?'}{next(serials)}")


def _new_games(campaign: Campaign) -> list[Dated]:
    """Each is legal once those before it are recorded."""
    with commit(campaign, "") as book:
        games = list(invented(book, QUEUE, campaign.today(), seed=2))
    # The ledger ends a week ago, so the queue's days are the six since.
    return [
        game._replace(date=campaign.today() - dt.timedelta(5 - index * 6 // QUEUE))
        for index, game in enumerate(games)
    ]


def _past_games(campaign: Campaign) -> list[Dated]:
    """Rematches of recorded games, on the same days. Some are legal, some only earlier that day, and some not at all."""
    with commit(campaign, "") as book:
        entries = list(campaign.entries.all())
        chosen = (entries[index * len(entries) // QUEUE] for index in range(QUEUE))
        return [Dated(entry.date, book.cast.report(entry)) for entry in chosen]


def _queue_up(campaign: Campaign, games: list[Dated], are_reports: bool) -> None:
    with commit(campaign, "a benchmark") as book:
        campaign.waiting.all().delete()
        for game in games:
            waiting.keep(
                book, game, reported_by=book.cast.player_named(game.report.a.player) if are_reports else None
            )


def editing_a_buff(campaign: Campaign, organiser: Browser) -> Callable[[], bytes]:
    territory = campaign.territories.get(number=9)
    form = {
        "number": territory.number,
        "name": territory.name,
        "district_name": territory.district_name,
        "buff": f"Buff {next(serials)}",
    }
    return partial(organiser.ask, campaign.url("edit-territory", 9), form, expect=302)


def _counting_plans() -> AbstractContextManager[mock.Mock]:
    """Watches the geometry itself. A service that does it outside the lock asks twice for the one plan."""
    return mock.patch.object(plan, "plan", autospec=True, side_effect=plan.plan)


def deleting_districts(campaign: Campaign, organiser: Browser) -> Figure:
    ticked = list(campaign.districts.values_list("pk", flat=True)[:6])
    form = {"action": "delete_selected", "post": "yes"}
    with _counting_plans() as planned:
        _act(organiser, "/admin/territories/district/", ticked, form, expect=302)
    if campaign.districts.filter(pk__in=ticked).exists():
        raise RuntimeError("The districts were not deleted.")
    return Figure("Delete six districts in the admin", planned.call_count, 1, "plan")


def voiding(campaign: Campaign, organiser: Browser) -> Iterator[Figure]:
    ticked = list(campaign.entries.values_list("pk", flat=True)[:100])
    act = partial(_act, organiser, "/admin/encounters/encounter/", ticked)
    page = gzip.decompress(act({"action": "void_entries"}, expect=200)).decode()
    (seen,) = re.findall(r'name="seen" value="([^"]*)"', page)
    confirm = partial(act, {"action": "void_entries", "seen": seen}, expect=302)
    yield from _replays_and_queries("Void 100 games in the admin", confirm, most_queries=100)
    if campaign.entries.live().filter(pk__in=ticked).exists():
        raise RuntimeError("The games were not voided.")


def _act(
    organiser: Browser, address: str, ticked: list[int], form: Mapping[str, object], expect: int
) -> bytes:
    """Posts an admin action for these rows, which the list's own filter picks out."""
    chosen = f"{address}?id__in={','.join(map(str, ticked))}"
    return organiser.ask(chosen, {**form, "select_across": 1, "_selected_action": ticked[0]}, expect)


def next_season(campaign: Campaign) -> Iterator[Figure]:
    with transaction.atomic():
        numbers = Version.take_numbers(campaign.pk, "ruling", 10_000)
        Ruling.objects.bulk_create(
            Ruling(campaign=campaign, number=number, question=f"Question {number}?", answer="Yes.")
            for number in numbers
        )
    values = {"name": "The next season", "slug": "batches-next"}
    service = partial(seasons.start_next_season, values=values, owner_id=None, carry_over=True)
    with _counting_plans() as planned:
        queries = queries_in(partial(perform, service, campaign, "a benchmark"))
    yield Figure("The next season, with 10,000 rulings", planned.call_count, 1, "plan")
    yield Figure("Its queries", queries, 100 * IN_BATCHES, "queries")


def undoing_an_import() -> Iterator[Figure]:
    campaign = campaign_of(0, "batches-undo")
    with commit(campaign, "a benchmark") as book:
        demo.play(book, invented(book, 5_000, campaign.today()))
        # With nobody holding land at the start, every stake lapses.
        land.set_opening(book, dict.fromkeys(state.board_before(book.cast, state.START).holdings, Holding()))
    line = campaign.log.get(action=LogLine.Action.IMPORTED)
    service = partial(correct.undo_import, log_line_id=line.pk, terms=NO_TERMS)
    name = f"Undo an import of 5,000 games with {campaign.lapses.count():,} lapses"
    yield from _replays_and_queries(name, partial(perform, service, campaign, "a benchmark"), 50 * IN_BATCHES)


def _replays_and_queries(name: str, work: Callable[[], object], most_queries: int) -> Iterator[Figure]:
    with mock.patch.object(derive, "replayed", wraps=derive.replayed) as replayed:
        queries = queries_in(work)
    yield Figure(name, replayed.call_count, 1, "replay")
    yield Figure("Its queries", queries, most_queries, "queries")
