"""What a chat shows for a link to a page: a title, a line of words and a picture, which is called a card."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.text import Truncator

from campaign.addresses import absolute
from campaign.models import Campaign
from campaign.published import PublishedRequest
from campaign.text import squeeze

# A page's own card is at this name, below the page's address.
CARD_FILE = "card.png"
LONGEST_DESCRIPTION = 300
# A longer query is a search or a form's contents, and no part of the page's address.
LONGEST_QUERY = 200


class LinkPreview(NamedTuple):
    """A view hands its template one as `link_preview`. A page without one has the campaign's."""

    title: str
    description: str
    # The path of the page's own card, and what that shows. Without one, the page has the campaign's.
    card: str = ""
    alt: str = ""


def preview_for(
    request: HttpRequest, campaign: Campaign, own: LinkPreview | None, moment: str = ""
) -> LinkPreview:
    """The preview as a page's head gives it. `moment` is the query that chose an earlier day, if any did.

    Its `card` is a whole address, or empty on a published site that does not know where it is.
    """
    about = campaign.description or "Who holds Malifaux: the map, the standings and every result."
    preview = own or LinkPreview(campaign.name, about)
    card = card_path(request, campaign, preview.card)
    if not card:
        preview = preview._replace(alt=f"The map of {campaign}, and the top of its standings.")
        card = _campaigns_card(request, campaign, moment)
    description = Truncator(squeeze(preview.description)).chars(LONGEST_DESCRIPTION)
    return preview._replace(description=description, card=card and absolute(request, card))


def card_path(request: HttpRequest, campaign: Campaign, path: str) -> str:
    """A card's path with a version, since chats keep a picture by its address. Empty if it cannot be had."""
    if isinstance(request, PublishedRequest):
        return f"{path}?v={request.cards[path]}" if path in request.cards else ""
    return path and f"{path}?v={campaign.version.pages}"


def _campaigns_card(request: HttpRequest, campaign: Campaign, moment: str) -> str:
    path = campaign.url("campaign-png")
    if isinstance(request, PublishedRequest):
        # With the version, every game would change every page.
        return path if path in request.cards else ""
    return "&".join(filter(None, [card_path(request, campaign, path), moment]))


def page_address(request: HttpRequest, own: LinkPreview | None) -> str:
    """The page's whole address. Empty on a published site that does not know where it is."""
    if isinstance(request, PublishedRequest):
        return request.public_address if request.site_url else ""
    # A page with a preview of its own is about one thing, whatever its query sorts or says.
    query = "" if own else request.GET.urlencode()
    return absolute(request, request.path) + (f"?{query}" if 0 < len(query) <= LONGEST_QUERY else "")
