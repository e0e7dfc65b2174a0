"""Pairing, searching the rulings, and tapping a sheet."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from benchmarks.figures import Figure
from benchmarks.rig import Browser, campaign_of, floors
from campaign.models import Campaign
from campaign.roster import built_in
from encounters.game_sheet.storage import open_sheet
from encounters.importers import faq
from encounters.ledger.book import commit
from territories.kit import stock

serials = count()


def measure() -> Iterator[Figure]:
    campaign, chance = campaign_of(200, "night", masters=64), random.Random(1)
    yield pairing(campaign)
    yield searching(campaign, chance)
    yield tapping(campaign, chance)


def unseen(address: str) -> Callable[[], bytes]:
    """A request with a new ending to its query, so that the page cache cannot answer it."""
    return partial(Browser().ask, f"{address}&{next(serials)}")


def pairing(campaign: Campaign) -> Figure:
    here = "&".join(f"here={number}" for number in range(1, 65))
    address = f"{campaign.url('pairings')}?{here}"
    return Figure("Pair 64 Masters", floors(partial(unseen, address), 7), 100)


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
