"""The overview, a recap and the story's pages, early and late in a short campaign and a long one."""

import datetime as dt
import time
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.figures import Figure
from benchmarks.pages import queries_in, unseen
from benchmarks.rig import campaign_of, floors
from campaign.models import Campaign
from encounters.ledger import seasons
from encounters.ledger.book import commit
from encounters.presenters.honours import keep_figures
from encounters.presenters.recaps import days_played
from encounters.presenters.story import DAYS_A_PAGE


def cost_of(address: str, times: int = 21) -> float:
    """Of a visitor's first view, which the page cache cannot answer. Reading waits for no disk, so CPU time tells."""
    return floors(partial(unseen, address), times, time.process_time)


def recaps(campaign: Campaign) -> dict[str, str]:
    """The addresses that are held to the floor, by name."""
    days = days_played(campaign)
    chosen = {
        "An early recap": days[4],
        "A recap halfway": days[len(days) // 2],
        "The latest recap": days[-1],
    }
    addresses = {name: campaign.url("recap", day.isoformat()) for name, day in chosen.items()}
    return {"The overview": campaign.url("overview"), **addresses}


def story_pages(campaign: Campaign) -> dict[str, str]:
    """Full pages, by name."""
    days = days_played(campaign)
    chosen: dict[str, dt.date] = {
        "second page": days[DAYS_A_PAGE],
        "middle page": days[(len(days) - DAYS_A_PAGE) // 2],
        "last full page": days[-DAYS_A_PAGE],
    }
    addresses = {name: campaign.url("story-from", day.isoformat()) for name, day in chosen.items()}
    return {"first page": campaign.url("story"), **addresses}


def close(campaign: Campaign) -> None:
    with commit(campaign, "a benchmark") as book:
        seasons.set_closed(book, True)
    campaign.refresh_from_db()
    keep_figures(campaign)


def growth(
    name: str, address_in: Callable[[Campaign], str], short: Campaign, long: Campaign, most: float
) -> Figure:
    ratio = cost_of(address_in(long), 7) / cost_of(address_in(short), 7)
    return Figure(f"{name} at 50,000 games", ratio, most, "× at 500")


def measure() -> Iterator[Figure]:
    short, long = campaign_of(500, "story-short"), campaign_of(50_000, "story-long")
    at_length = recaps(long)
    for name, address in recaps(short).items():
        cost = cost_of(address)
        yield Figure(f"{name}, first view", cost, 15)
        yield Figure(f"{name} at 50,000 games", cost_of(at_length[name]) / cost, 1.5, "× at 500")
    yield Figure("The overview's queries", queries_in(unseen(short.url("overview"))), 12, "queries")

    usual = cost_of(story_pages(short)["second page"], 7)
    for games, campaign in (("500", short), ("50,000", long)):
        for name, address in story_pages(campaign).items():
            work = f"The story's {name} at {games} games"
            yield Figure(work, cost_of(address, 7) / usual, 1.5, "× the second at 500")
    yield Figure(
        "A story page of 200 games on the wire",
        len(unseen(story_pages(long)["middle page"])()) / 1000,
        150,
        "kB",
    )

    ending = partial(Campaign.url, name="story-end")
    yield growth("The ending, while the campaign is open,", ending, short, long, 1.5)
    close(short)
    close(long)
    yield growth("The ending, once it is closed,", ending, short, long, 1.5)
