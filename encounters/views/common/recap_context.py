"""What the pages that show a recap hand to their templates."""

from django.http import HttpRequest

from campaign.addresses import absolute
from campaign.models import Campaign
from campaign.published import PublishedRequest
from campaign.reader_links import link_to_post
from encounters.presenters.recaps import Recap
from encounters.presenters.recaps.chat import for_the_chat


def recap_context(request: HttpRequest, campaign: Campaign, recap: Recap) -> dict[str, object]:
    """For `_recap.html` and `_for_the_chat.html`."""
    return {
        "recap": recap,
        "chat_text": for_the_chat(recap, _link(request, campaign, recap.get_absolute_url())),
    }


def _link(request: HttpRequest, campaign: Campaign, path: str) -> str:
    """Empty on a published site that does not know where it is, as a relative link is of no use in a chat."""
    if isinstance(request, PublishedRequest):
        return absolute(request, path) if request.site_url else ""
    return link_to_post(campaign, path) or absolute(request, path)
