"""Pairing, a night's page, a player's home, searching the rulings, and tapping a sheet."""

import datetime as dt
import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from benchmarks.figures import Figure
from benchmarks.pages import queries_in
from benchmarks.rig import Browser, campaign_of, floors
from campaign.models import Campaign
from campaign.roster import built_in
from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.game_sheet.storage import open_sheet
from encounters.importers import faq
from encounters.ledger.book import commit
from encounters.ledger.cast import Cast
from encounters.ledger.line_up import player_of_each_master
from encounters.ledger.record import Dated
from encounters.models import Night
from encounters.models.nights import Seat
from encounters.presenters.moment import Moment
from encounters.presenters.night_plan import GuestList
from encounters.rules.report import Report, ReportedSide
from encounters.services.challenges import send_challenge
from encounters.services.nights import save_night
from encounters.services.record import record_game
from territories.kit import stock

serials = count()


def measure() -> Iterator[Figure]:
    campaign, chance = campaign_of(200, "night", masters=64), random.Random(1)
    yield pairing(campaign)
    yield from a_nights_page()
    yield from a_players_home()
    yield searching(campaign, chance)
    yield tapping(campaign, chance)


def unseen(address: str, expect: int = 200) -> Callable[[], bytes]:
    """A request with a new ending to its query, so that the page cache cannot answer it."""
    return partial(Browser().ask, f"{address}&{next(serials)}", expect=expect)


def pairing(campaign: Campaign) -> Figure:
    here = "&".join(f"here={number}" for number in range(1, 65))
    address = f"{campaign.url('pairings')}?{here}"
    return Figure("Pair 64 Masters", floors(partial(unseen, address, 302), 7), 100)


def night_of(campaign: Campaign, days_ago: int, people: int) -> Night:
    """A paired night for that many people."""
    seats = GuestList(Cast(campaign)).candidates([])[:people]
    here = [Seat(each.masters[0].pk, each.player.pk if each.player else None) for each in seats]
    edit = Edit({"date": campaign.today() - dt.timedelta(days_ago), "soulstones": 50})
    outcome = perform(partial(save_night, edit=edit, here=here, pair=True), campaign, "").outcome
    return campaign.nights.get(pk=outcome.pk)


def play_half(night: Night) -> None:
    """Records a draw at every other table."""
    campaign = night.campaign
    board = Moment.today(campaign).board
    for table in night.tables.select_related("a_player", "b_player")[::2]:
        a, b = (
            ReportedSide(master, str(player), next(iter(board.land_of(master)), None), 2)
            for master, player in ((table.a_master_id, table.a_player), (table.b_master_id, table.b_player))
        )
        perform(partial(record_game, game=Dated(night.date, Report(a, b, 50))), campaign, "")


def a_nights_page() -> Iterator[Figure]:
    """As a visitor sees it after a write, with half of its results in."""
    short, long = campaign_of(500, "night-page"), campaign_of(5_000, "night-page-long")
    for weeks in range(1, 21):
        night_of(long, 7 * weeks, 12)
    addresses = []
    for campaign, people in ((short, 12), (long, 20)):
        night = night_of(campaign, 0, people)
        play_half(night)
        addresses.append(f"{night.get_absolute_url()}?")
    usual, larger = addresses
    yield Figure("A night of 6 tables, first view", floors(partial(unseen, usual)), 15)
    yield Figure("A night of 10 tables at 5,000 games", floors(partial(unseen, larger)), 15)
    growth = queries_in(unseen(larger)) - queries_in(unseen(usual))
    yield Figure("More queries for the second than the first", growth, 0, "queries")


def busy_home(games: int, nights_past: int) -> str:
    """The address of a Master's usual player, who has land, a table tomorrow and a challenge to answer."""
    campaign = campaign_of(games, f"home-{games}")
    for master, player in player_of_each_master(Cast(campaign)).items():
        campaign.masters.filter(pk=master).update(played_by=player)
    for weeks in range(1, nights_past + 1):
        night_of(campaign, 7 * weeks, 12)
    board = Moment.today(campaign).board
    seats = [seat for table in night_of(campaign, -1, 12).tables.all() for seat in table.seats]
    own, rival = sorted(seats, key=lambda seat: -board.held[seat.master_id])[:2]
    challenge = partial(
        send_challenge,
        player_id=rival.player_id,
        master_id=rival.master_id,
        stake=min(board.land_of(rival.master_id)),
        opponent=own,
        soulstones=50,
    )
    perform(challenge, campaign, "")
    return f"{Cast(campaign).players[own.player_id or 0].get_absolute_url()}?"


def a_players_home() -> Iterator[Figure]:
    """As a visitor sees it, when the page cache cannot answer."""
    usual, longer = busy_home(500, nights_past=1), busy_home(5_000, nights_past=20)
    yield Figure("A player's home, first view", floors(partial(unseen, usual)), 15)
    yield Figure("A player's home at 5,000 games", floors(partial(unseen, longer)), 15)
    growth = queries_in(unseen(longer)) - queries_in(unseen(usual))
    yield Figure("More queries for the second home than the first", growth, 0, "queries")


def searching(campaign: Campaign, chance: random.Random) -> Figure:
    words = sorted(
        {
            word
            for table in ("places", "masters")
            for row in built_in(table)
            for text in row.values()
            for word in text.split()
        }
    )
    with commit(campaign, "") as book:
        texts = [[" ".join(chance.choices(words, k=length)) for length in (2, 20, 40)] for _ in range(1000)]
        faq.add_rulings(book, faq.Faq([(subject, question, answer) for subject, question, answer in texts]))
    address = f"{campaign.url('rulings')}?q=soulstnoe"
    return Figure("Search 1,000 rulings, with a typo", floors(partial(unseen, address)), 15)


def tapping(campaign: Campaign, chance: random.Random) -> Figure:
    visitor = Browser()
    campaign.kit = True
    stock(campaign)
    sheet = open_sheet(campaign, [(master, None) for master in campaign.masters.all()[:2]])
    sheet.events = [
        {"do": "figure", "side": "ab"[n % 2], "name": f"Figure {n}", "health": 999, "die": 6}
        for n in range(12)
    ]
    while len(sheet.events) < 500:
        figure = chance.randint(1, 12)
        sheet.events += [
            {"do": "next"},
            {"do": "attack", "figure": figure, "value": 2, "status": "Shield"},
            {"do": "heal", "figure": figure, "value": 1},
            {"do": "vp", "side": "a", "by": 1},
        ]
    sheet.save()

    def tap() -> Callable[[], object]:
        # Saving the copy in memory takes back the last tap.
        sheet.save()
        address = sheet.get_absolute_url()
        return lambda: (visitor.ask(f"{address}?do=next", {"seen": 0}, expect=302), visitor.ask(address))

    return Figure("A tap on a sheet of 500 events, with the page that follows", floors(tap), 15)
