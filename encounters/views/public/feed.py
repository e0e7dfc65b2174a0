"""The Atom feed of results, corrections and decrees."""

import datetime as dt
from html import escape
from uuid import NAMESPACE_URL, uuid5

from django.http import HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed

from campaign.access import reader_required
from campaign.addresses import absolute
from campaign.models import Campaign
from campaign.published import is_published
from encounters.ledger.cast import Cast
from encounters.models import LogLine
from encounters.presenters.news import stories

LATEST = 50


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
        subtitle="Results, corrections and decrees",
        author_name=campaign.name,
        feed_url=absolute(request, request.path),
        feed_guid=_lasting_id(campaign.created, "campaign"),
        founded=campaign.created,
    )
    lines = list(campaign.log.exclude(action__in=LogLine.NOT_NEWS)[:LATEST])
    for story in stories(Cast(campaign), lines):
        line = story.line
        # A published site has no log.
        page = (
            campaign.url("history") if is_published(request) and not story.entry else line.get_absolute_url()
        )
        atom.add_item(
            title=story.title,
            link=absolute(request, page),
            # Feed readers take this as HTML, so it is escaped for that as well as for XML.
            description=escape(story.text or story.title),
            unique_id=_lasting_id(line.at, f"{line.action} {line.number}"),
            updateddate=line.at,
        )
    return HttpResponse(atom.writeString("utf-8"), atom.content_type)
