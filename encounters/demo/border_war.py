"""The demo of a border war: connected realms, unclaimed land between them, and a few weeks of play."""

import datetime as dt
import random
from collections.abc import Iterator, Mapping
from functools import partial

from campaign.models import Campaign
from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.ledger import decrees, land, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.ledger.line_up import player_of_each_master
from encounters.ledger.record import Dated
from encounters.models.nights import Seat
from encounters.rules import staking
from encounters.rules.presets import BORDER_WAR
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import Holding
from encounters.services.nights import save_night

WEEKS = 4
# Each of these districts is one Master's realm at the start. The rest of the map is unclaimed.
REALMS = {
    "Lady Justice": "Downtown",
    "Ramos": "Northern Hills",
    "Misaki Katanaka": "The Slums",
    "Seamus": "Quarantine Zone",
}
BONUSES = {
    "Downtown": "Street lamps: your crew ignores concealment in the first turn",
    "Northern Hills": "Fresh from the mines: begin the game with one more soulstone in your pool",
    "Industrial Zone": "Spare parts: once a game, a friendly construct heals 2",
}
PRIZE_CHANCE = 0.4


def deal_realms(book: Book) -> None:
    """Call once the Masters and the territories are in."""
    decrees.set_starting_rules(book, BORDER_WAR.rules, f"Set up with the preset {BORDER_WAR.name}")
    for district, bonus in BONUSES.items():
        book.campaign.districts.filter(name=district).update(bonus=bonus)
    holders = {REALMS[name]: pk for pk, name in book.cast.names.items()}
    districts = book.campaign.territories.values_list("number", "district__name")
    land.set_opening(book, {number: Holding(holders.get(district)) for number, district in districts})


def border_games(book: Book, players: Mapping[int, str], seed: int) -> Iterator[Dated]:
    """Everyone plays once a week, for a prize or for land on the border. Nobody risks a bonus if they need not."""
    chance, replay = random.Random(seed), state.replay_before(book.cast, None)
    with_a_bonus = set(
        book.campaign.territories.filter(district__name__in=BONUSES).values_list("number", flat=True)
    )

    def side(master: int, opponent: int, taken: int | None) -> ReportedSide:
        allowed = staking.choices(replay.board, replay.rules, master, opponent, book.cast.neighbours)
        prizes = [number for number in allowed.prizes if number != taken]
        spare = [number for number in allowed.land if number not in with_a_bonus]
        wanted = prizes if chance.random() < PRIZE_CHANCE else spare
        stake = chance.choice(wanted or prizes or allowed.land)
        return ReportedSide(master, players[master], stake, chance.randint(1, 7))

    for week in reversed(range(WEEKS)):
        night = book.campaign.today() - dt.timedelta(weeks=week, days=3)
        masters = chance.sample(list(players), len(players))
        for first, second in zip(masters[::2], masters[1::2], strict=True):
            a = side(first, second, None)
            report = Report(a, side(second, first, a.stake), 50)
            replay.play(report.encounter().played_on(replay.board, replay.rules))
            yield Dated(night, report)


def add_next_night(campaign: Campaign) -> None:
    """Its tables lead to pre-game cards, which draw the fronts."""
    here = [Seat(*two) for two in sorted(player_of_each_master(Cast(campaign)).items())]
    details = Edit({"date": campaign.today() + dt.timedelta(days=4), "soulstones": 50})
    perform(partial(save_night, edit=details, here=here, pair=True), campaign, "the demo")
