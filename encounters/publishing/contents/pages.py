"""The kinds of line that the table in `routes` is made of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpResponseBase
from django.urls import resolve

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


def _always(reading: Reading) -> bool:
    return True


def _through_its_view(request: PublishedRequest, reading: Reading) -> HttpResponseBase:
    request.resolver_match = found = resolve(request.path)
    return found.func(request, *found.args, **found.kwargs)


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
            yield Page(_address(reading, self.name, number), _through_its_view, fingerprint)


@dataclass(frozen=True)
class DatedRoute:
    """A route with a page for each of some days."""

    name: str
    # Each day, with the fingerprint of its page.
    days: Callable[[Fingerprints], ByDay]

    def pages(self, reading: Reading) -> Iterator[Page]:
        for day, fingerprint in self.days(reading.fingerprints).items():
            yield Page(_address(reading, self.name, day.isoformat()), _through_its_view, fingerprint)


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
