"""Where readers are sent: to a campaign's published website if it has one, and otherwise to the server.

Invitations and game sheets work only on the server, so their links never come from here.
"""

from django.conf import settings

from campaign.models import Campaign, KeptFolder, Website


def published_address(campaign: Campaign) -> str:
    """Empty if it has none, or is for members only: that copy is no longer kept up, and must not be advertised."""
    return "" if campaign.visibility == Campaign.Visibility.MEMBERS else Website.address_of(campaign)


def link_to_post(campaign: Campaign, path: str) -> str:
    """The whole link for a public page, by its path on the server. Empty if no address is known to work from afar."""
    address = published_address(campaign)
    if not address:
        return settings.PUBLIC_URL + path if settings.PUBLIC_URL else ""
    page = path.removeprefix(campaign.get_absolute_url())
    # A new page is sure to reach the website only while that is being kept current. The overview is always there.
    is_kept_current = KeptFolder.objects.filter(campaign=campaign, published_at__isnull=False, failed_at=None)
    return f"{address}{page}index.html" if page and is_kept_current.exists() else address
