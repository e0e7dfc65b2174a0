"""An invented campaign, to show the site with something in it."""

import datetime as dt
import random
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from campaign.models import Campaign
from campaign.roster import built_in, table_of
from campaign.services.campaigns import new_campaign
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer, perform
from campaign.source import Source
from campaign.tabular import layout
from encounters.demo import border_war
from encounters.demo.awards import add_awards
from encounters.demo.battle_reports import add_battle_reports
from encounters.demo.challenges import add_challenges
from encounters.demo.nights import add_nights
from encounters.demo.notices import add_notices
from encounters.demo.plague import add_last_day, add_plague
from encounters.demo.roster import add_roster
from encounters.importers import faq, masters, ready_places, results, territories
from encounters.importers.reading import Choices
from encounters.ledger import land, state
from encounters.ledger.book import Book, commit
from encounters.ledger.record import Dated
from encounters.rules.control import victor
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import Board
from territories.kit import stock

SLUG = "demo"
# Each Master of the demo, and who plays them.
CREWS = {
    "Lady Justice": "Priya",
    "Seamus": "Tom",
    "Ramos": "Jon M",
    "Lilith": "Sam",
    "Von Schill": "Emrys",
    "Som'er Teeth Jones": "Åsa",
    "Misaki Katanaka": "Ken",
    "Lord Cooper": "Ruth",
    "Colette Du Bois": "Noor",
    "Pandora": "Alex",
}
WEEKS = 14


class KitBuff(NamedTuple):
    """The columns of a territory whose buff uses the kit. `grants` names a kit entry."""

    buff: str
    duration: str
    then: str
    until: str
    grants: str
    rank: int


KIT_BUFFS = (
    KitBuff("Dockers' hooks arm one figure", "turn", "", "", "Brutal", 1),
    KitBuff("One figure rides the morning train", "permanent", "", "it takes damage", "Fleet", 2),
    KitBuff("Foul air sickens an enemy", "once", "instant", "", "Poison", 1),
    KitBuff("Mist off the river hides a unit", "once", "turn", "", "Shield", 2),
    KitBuff("One figure wears boiler plate", "permanent", "", "", "Tough", 1),
    KitBuff("A burst pipe dazes an enemy", "once", "instant", "", "Confused", 1),
)


def load_demo() -> Campaign:
    """The demo campaign, made if it is not there. Its last club night was this week."""
    about = "A demo. Its players, games and buffs are invented."
    settings = {"name": "The Breach War", "description": about}
    return _load(
        SLUG,
        settings,
        _fill_demo,
        add_plague,
        add_last_day,
        add_roster,
        add_challenges,
        add_nights,
        add_notices,
        add_battle_reports,
        add_awards,
    )


def load_kit_demo() -> Campaign:
    """A second, small campaign, whose buffs use the kit."""
    about = "A small invented demo of the kit. Open a pre-game card, then a game sheet."
    settings = {"name": "The Ironworks Feud", "description": about, "kit": True}
    return _load(f"{SLUG}-kit", settings, _fill_kit_demo)


def load_border_demo() -> Campaign:
    """A third, which plays by the house rules of a border war."""
    about = "An invented demo of a border war. Open a pre-game card to see the front between two Masters."
    settings = {"name": "The Marches", "description": about}
    return _load(f"{SLUG}-borders", settings, _fill_border_demo, border_war.add_next_night)


def _load(
    slug: str,
    settings: Mapping[str, object],
    fill: Callable[[Book], None],
    *additions: Callable[[Campaign], None],
) -> Campaign:
    """`fill` writes the ledger. `additions` then run in turn, in the same transaction."""

    def make_if_missing(writer: Writer) -> Outcome:
        if not Campaign.objects.filter(slug=slug).exists():
            with commit(new_campaign({"slug": slug, **settings}, owner_id=None), writer.author) as book:
                fill(book)
            for add in additions:
                add(book.campaign)
        return Outcome()

    perform(make_if_missing, None, "the demo")
    return Campaign.objects.get(slug=slug)


def _fill_demo(book: Book) -> None:
    set_up(book, _built_in_masters(CREWS), built_in("places"))
    ready_places.add_details(book.campaign, built_in("places"))
    today = book.campaign.today()
    nights = [today - dt.timedelta(weeks=week, days=2) for week in reversed(range(WEEKS))]
    players = {pk: CREWS[name] for pk, name in book.cast.names.items()}
    play(book, invented_games(book, players, nights, games_a_night=4, seed=11))
    faq.add_rulings(book, faq.starters())


def _fill_kit_demo(book: Book) -> None:
    campaign = book.campaign
    stock(campaign)
    set_up(book, _built_in_masters(list(CREWS)[:3]), built_in("places")[24:30])
    for number, buff in zip(book.cast.territories, KIT_BUFFS, strict=True):
        columns = buff._asdict() | {"grants": campaign.kit_entries.get(name=buff.grants)}
        campaign.territories.filter(number=number).update(**columns)


def _fill_border_demo(book: Book) -> None:
    places = built_in("places")[:48]
    _import(book, _built_in_masters(border_war.REALMS), places)
    ready_places.add_details(book.campaign, places)
    border_war.deal_realms(book)
    players = {pk: CREWS[name] for pk, name in book.cast.names.items()}
    play(book, border_war.border_games(book, players, seed=1))


def _built_in_masters(names: Container[str]) -> list[dict[str, str]]:
    return [row for row in built_in("masters") if row["name"] in names]


def set_up(book: Book, roster: list[dict[str, str]], places: list[dict[str, str]]) -> None:
    """Imports Masters and territories, and deals the land."""
    _import(book, roster, places)
    land.set_opening(book, land.dealt(book.cast.territories, book.cast.masters, seed=3))


def _import(book: Book, roster: list[dict[str, str]], places: list[dict[str, str]]) -> None:
    masters.import_masters(book, layout.find(table_of(roster), masters.COLUMNS))
    territories.import_territories(book, ready_places.as_table(places))


def play(book: Book, games: Iterable[Dated]) -> None:
    """Records games by importing them as lines of text."""
    lines = [f"{game.date} {book.cast.printed(game.report)}" for game in games]
    source = Source("invented results", "\n".join(lines).encode())
    results.carry_out(book, results.plan(book, source, None, Choices(allow_repeats=True)))


def invented_games(
    book: Book,
    players: Mapping[int, str],
    nights: list[dt.date],
    games_a_night: int,
    seed: int,
    spread: float = 1.6,
) -> Iterator[Dated]:
    """Legal games that carry on from the end of the ledger. The best Master is `spread` VP ahead of the worst."""
    chance = random.Random(seed)
    replay = state.replay_before(book.cast, None)
    board = replay.board
    skill = {master: chance.uniform(0, spread) for master in players}

    def side(master: int) -> ReportedSide:
        stake = _invented_stake(board, master, chance)
        vp = min(8, round(chance.uniform(0, 5.5) + skill[master]))
        return ReportedSide(master, players[master], stake, vp)

    for night in nights:
        for _ in range(games_a_night):
            if victor(board, replay.rules):
                return
            first = chance.choice([master for master in players if not board.is_landless(master)])
            second = chance.choice([master for master in players if master != first])
            report = Report(side(first), side(second), chance.choice([35, 50, 50]))
            replay.play(report.encounter())
            yield Dated(night, report)


def _invented_stake(board: Board, master: int, chance: random.Random) -> int | None:
    """Any of the Master's land. Half the time it is salted land, if they have some to unsalt."""
    held = board.land_of(master)
    if not held:
        return None
    salted = [number for number in held if board.holdings[number].salted]
    return chance.choice(salted if salted and chance.random() < 0.5 else held)
