"""A closed campaign's overview, and a decree on all of a large map."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.figures import Figure
from benchmarks.pages import unseen
from benchmarks.rig import campaign_of, floors, seconds
from campaign.models import Campaign
from campaign.services.perform import perform
from encounters.models import Entry
from encounters.rules.values import Act
from encounters.services import correct, seasons
from encounters.services.ledger_change import NO_TERMS
from encounters.services.proclamations import Draft, proclaim

AUTHOR = "a benchmark"


def closed_overview(games: int) -> float:
    campaign = campaign_of(games, f"closed-{games}")
    perform(partial(seasons.set_closed, closed=True), campaign, AUTHOR)
    return floors(partial(unseen, campaign.url("overview")))


def salting_everything(campaign: Campaign) -> Callable[[], None]:
    """Returns the work of issuing one decree on the whole map, and voiding it."""
    draft = Draft(
        Act.SALT, campaign.today(), "Plague", list(campaign.territories.values_list("number", flat=True))
    )

    def work() -> None:
        pk = perform(partial(proclaim, draft=draft, terms=NO_TERMS), campaign, AUTHOR).outcome.pk
        which = correct.EntryNumber(Entry.Kind.DECREE, campaign.entries.get(pk=pk).number)
        perform(partial(correct.void, which=which, terms=NO_TERMS), campaign, AUTHOR)

    return work


def measure() -> Iterator[Figure]:
    short = closed_overview(500)
    yield Figure("A closed campaign's overview, first view", short, 15)
    yield Figure(
        "A closed campaign's overview at 50,000 games", closed_overview(50_000) / short, 1.5, "× at 500"
    )
    small, large = (
        salting_everything(campaign_of(0, f"plague-{size}", territories=size)) for size in (200, 2_000)
    )
    yield Figure("Issue and void a decree on 2,000 territories", seconds(large) / seconds(small), 12, "× 200")
