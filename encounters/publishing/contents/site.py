"""Every file of a campaign's published site."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial

from django.http import HttpResponse
from django.utils import timezone

from campaign.digests import digest
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.snapshot import one_instant
from encounters.publishing.contents.assets import assets
from encounters.publishing.contents.links import Links, file_of
from encounters.publishing.contents.pages import Page
from encounters.publishing.contents.reading import Reading
from encounters.publishing.contents.routes import PUBLISHED
from encounters.publishing.contents.script_data import ScriptData

MARKUP = ("text/html", "image/svg+xml")
ANY_FIXED_TIME = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)


@dataclass(frozen=True)
class SiteFile:
    # Relative, with "/". It never holds people's text.
    path: str
    # If it equals the last publication's, so does the content. With None, the file must be rendered to tell.
    fingerprint: str | None
    # Call it only while the site is open, on the thread that opened it.
    render: Callable[[], bytes]
    # Whether it shows the time of publication, which its fingerprint leaves out.
    is_dated: bool = False
    # If the file is slow to make, this starts on it in the background, so that `render` need not wait.
    begin: Callable[[], None] | None = None


@contextmanager
def open_site(
    campaign_id: int, *, url: str = "", members_only_too: bool = False
) -> Iterator[Sequence[SiteFile]]:
    """Every file of the site, from one consistent reading that never takes the write lock.

    `url` is where the site will be, if that is known. Nothing may be written to the database inside.
    """
    url = f"{url.rstrip('/')}/" if url else ""
    with one_instant():
        reading = Reading(_publishable(campaign_id, members_only_too), url, timezone.now())
        pages = {file_of(page.address): page for line in PUBLISHED for page in line.pages(reading)}
        sources = assets()
        links = Links(reading.campaign.get_absolute_url(), pages.keys() | sources.keys(), url)
        with closing(reading.cards):
            yield [
                *(SiteFile(path, None, source.read_bytes) for path, source in sources.items()),
                *(_site_file(reading, links, path, page) for path, page in pages.items()),
            ]


def _publishable(campaign_id: int, members_only_too: bool) -> Campaign:
    campaign = Campaign.objects.select_related("version").filter(pk=campaign_id).first()
    if not campaign:
        raise Refusal("not-found", "That campaign no longer exists.")
    check_publishable(campaign, members_only_too)
    return campaign


def check_publishable(campaign: Campaign, members_only_too: bool = False) -> None:
    if campaign.visibility == Campaign.Visibility.MEMBERS and not members_only_too:
        raise Refusal(
            "members-only",
            f"{campaign} is for members only, and anyone who finds a published site can read it. "
            "Change who can see it, or publish with --members-only-too.",
        )


def _site_file(reading: Reading, links: Links, path: str, page: Page) -> SiteFile:
    render_at = partial(_render, reading, links, path, page)
    fingerprint = digest(render_at(ANY_FIXED_TIME)) if page.is_dated else page.fingerprint
    return SiteFile(path, fingerprint, partial(render_at, reading.at), page.is_dated, page.begin)


def _render(reading: Reading, links: Links, path: str, page: Page, at: dt.datetime) -> bytes:
    campaign = reading.campaign
    request = reading.request(campaign.get_absolute_url() + page.address, partial(links.whole, page=path), at)
    with timezone.override(campaign.zone):
        made = page.make(request, reading)
    if isinstance(made, ScriptData):
        return made.script(partial(links.rewritten, page="", page_path=request.path)).encode()
    if isinstance(made, str):
        return made.encode()
    if not isinstance(made, HttpResponse) or made.status_code != 200:
        raise Refusal("not-published", f"{path} could not be made. Try again.")
    if made["Content-Type"].startswith(MARKUP):
        return links.rewritten(made.text, path, request.path).encode()
    return made.content
