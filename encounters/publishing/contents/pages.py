"""The kinds of line that the table in `routes` is made of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.http import HttpResponse, HttpResponseBase
from django.urls import resolve

from campaign.link_previews import CARD_FILE
from campaign.published import PublishedRequest
from encounters.publishing.contents.fingerprints import ByDay, ByNumber, Fingerprints
from encounters.publishing.contents.reading import Reading
from encounters.publishing.contents.script_data import ScriptData

# Makes a file. The links of a response in HTML or SVG are made relative; text is written as it is.
Maker = Callable[[PublishedRequest, Reading], HttpResponseBase | ScriptData | str]


class Page(NamedTuple):
    """One file of the site, before it is made."""

    # Within the campaign, like `encounters/23/` or `map.svg`.
    address: str
    make: Maker
    fingerprint: str | None = None
    # Whether it shows the time of publication.
    is_dated: bool = False
    # Starts making a slow file in the background.
    begin: Callable[[], None] | None = None


def _always(reading: Reading) -> bool:
    return True


def _through_its_view(request: PublishedRequest, reading: Reading) -> HttpResponseBase:
    request.resolver_match = found = resolve(request.path)
    return found.func(request, *found.args, **found.kwargs)


def _card(request: PublishedRequest, reading: Reading) -> HttpResponseBase:
    return HttpResponse(reading.cards.png(request.path), "image/png")


def _one_of_many(reading: Reading, route: str, argument: int | str, fingerprint: str | None) -> Page:
    """If the page has a card, it gives that card's version, so its fingerprint does too."""
    address = _address(reading, route, argument)
    card = reading.cards.versions.get(f"{reading.campaign.get_absolute_url()}{address}{CARD_FILE}", "")
    return Page(address, _through_its_view, fingerprint and fingerprint + card)


def _address(reading: Reading, route: str, *arguments: int | str) -> str:
    campaign = reading.campaign
    return campaign.url(route, *arguments).removeprefix(campaign.get_absolute_url())


@dataclass(frozen=True)
class Route:
    """A route with one page, which is made at every publication."""

    name: str
    when: Callable[[Reading], bool] = _always
    # Each gives another page. `links.CHOOSES_A_FILE` names their files.
    queries: tuple[str, ...] = ()
    is_dated: bool = False

    def pages(self, reading: Reading) -> Iterator[Page]:
        if self.when(reading):
            for query in ("", *self.queries):
                yield Page(_address(reading, self.name) + query, _through_its_view, is_dated=self.is_dated)


@dataclass(frozen=True)
class NumberedRoute:
    """A route with a page for each number."""

    name: str
    # Each number, with the fingerprint of its page.
    numbers: Callable[[Fingerprints], ByNumber]

    def pages(self, reading: Reading) -> Iterator[Page]:
        for number, fingerprint in self.numbers(reading.fingerprints).items():
            yield _one_of_many(reading, self.name, number, fingerprint)


@dataclass(frozen=True)
class CardRoute(Route):
    """A route of cards. `cards.py` chooses which of them the site has."""

    def pages(self, reading: Reading) -> Iterator[Page]:
        top = reading.campaign.get_absolute_url()
        for path, version in reading.cards.versions.items():
            if resolve(path).url_name == self.name:
                yield Page(path.removeprefix(top), _card, version, begin=partial(reading.cards.begin, path))


@dataclass(frozen=True)
class DatedRoute:
    """A route with a page for each of some days."""

    name: str
    # Each day, with the fingerprint of its page.
    days: Callable[[Fingerprints], ByDay]

    def pages(self, reading: Reading) -> Iterator[Page]:
        for day, fingerprint in self.days(reading.fingerprints).items():
            yield _one_of_many(reading, self.name, day.isoformat(), fingerprint)


@dataclass(frozen=True)
class File:
    """A file that only the published site has. A template links to it as `{{ campaign.get_absolute_url }}ADDRESS`."""

    address: str
    make: Maker
    when: Callable[[Reading], bool] = _always
    is_dated: bool = False

    def pages(self, reading: Reading) -> Iterator[Page]:
        if self.when(reading):
            yield Page(self.address, self.make, is_dated=self.is_dated)


@dataclass(frozen=True)
class Files:
    """Like `File`, where the campaign decides how many there are."""

    pages: Callable[[Reading], Iterator[Page]]
