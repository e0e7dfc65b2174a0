"""The Atom feed of results, corrections, decrees and notices."""

import datetime as dt
from collections.abc import Iterator
from html import escape
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from django.http import HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html

from campaign.access import reader_required
from campaign.addresses import absolute
from campaign.models import Campaign
from campaign.published import is_published
from campaign.rich_text import to_html
from encounters.ledger.cast import Cast
from encounters.models import LogLine
from encounters.presenters.news import stories

LATEST = 50


class _Item(NamedTuple):
    title: str
    page: str
    # Feed readers take the summary as HTML, so plain text is escaped for that as well as for XML.
    html: str
    # With `written`, it makes the item's id, so an edited notice is not taken for a new one.
    what: str
    written: dt.datetime
    changed: dt.datetime


class _Feed(Atom1Feed):
    def latest_post_date(self) -> dt.datetime:
        """Django would date an empty feed now, so that it never came out the same twice."""
        return super().latest_post_date() if self.items else self.feed["founded"]


def _lasting_id(at: dt.datetime, what: str) -> str:
    """An Atom id that names no host or row, and so stays the same if the campaign moves to another site."""
    return uuid5(NAMESPACE_URL, f"{what} {at.astimezone(dt.UTC).isoformat()}").urn


@reader_required
def feed(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    atom = _Feed(
        campaign.name,
        absolute(request, campaign.get_absolute_url()),
        "",
        subtitle="Results, corrections, decrees and notices",
        author_name=campaign.name,
        feed_url=absolute(request, request.path),
        feed_guid=_lasting_id(campaign.created, "campaign"),
        founded=campaign.created,
    )
    items = [*_log_items(request, campaign), *_notice_items(request, campaign)]
    for item in sorted(items, key=lambda item: item.written, reverse=True)[:LATEST]:
        atom.add_item(
            title=item.title,
            link=absolute(request, item.page),
            description=item.html,
            unique_id=_lasting_id(item.written, item.what),
            updateddate=item.changed,
        )
    return HttpResponse(atom.writeString("utf-8"), atom.content_type)


def _log_items(request: HttpRequest, campaign: Campaign) -> Iterator[_Item]:
    lines = list(campaign.log.exclude(action__in=LogLine.NOT_NEWS)[:LATEST])
    for story in stories(Cast(campaign), lines):
        line = story.line
        # A published site has no log.
        page = (
            campaign.url("history") if is_published(request) and not story.entry else line.get_absolute_url()
        )
        html = escape(story.text or story.title)
        yield _Item(story.title, page, html, f"{line.action} {line.number}", line.at, line.at)


def _notice_items(request: HttpRequest, campaign: Campaign) -> Iterator[_Item]:
    for notice in campaign.notices.order_by("-number").prefetch_related("photos")[:LATEST]:
        html = to_html(notice.text) or escape(notice.title)
        for photo in notice.photos.all():
            address = absolute(request, campaign.url("photo", photo.number))
            html += format_html('<p><img src="{}" alt="{}"></p>', address, photo.caption)
        what = f"notice {notice.number}"
        yield _Item(notice.title, notice.get_absolute_url(), html, what, notice.written, notice.changed)
