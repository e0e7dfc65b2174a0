"""Pairing, searching the rulings, and tapping a sheet."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from benchmarks.figures import Figure
from benchmarks.rig import Browser, campaign_of, floors
from campaign.roster import built_in
from encounters.game_sheet.storage import open_sheet
from encounters.importers import faq
from encounters.ledger.book import commit
from territories.kit import stock


def measure() -> Iterator[Figure]:
    # Each address is new, so that no answer comes from the page cache.
    visitor, fresh, chance = Browser(), count(), random.Random(1)
    campaign = campaign_of(200, "night", masters=64)
    here = "&".join(f"here={number}" for number in range(1, 65))
    yield Figure(
        "Pair 64 Masters",
        floors(lambda: partial(visitor.ask, f"{campaign.url('pairings')}?{here}&{next(fresh)}"), 7),
        100,
    )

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
    yield Figure(
        "Search 1,000 rulings, with a typo",
        floors(lambda: partial(visitor.ask, f"{campaign.url('rulings')}?q=soulstnoe&{next(fresh)}")),
        15,
    )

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
        sheet.save()
        address = sheet.get_absolute_url()
        return lambda: (visitor.ask(f"{address}?do=next", {"seen": 0}, expect=302), visitor.ask(address))

    yield Figure("A tap on a sheet of 500 events, with the page that follows", floors(tap), 15)
