"""What a phone reads when a campaign is added to its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static

from campaign.access import reader_required
from campaign.models import Campaign
from campaign.published import PublishedRequest, is_published

# The light scheme's `--paper` in site.css.
PAPER = "#f7f0e0"
ICON_SIZES = (192, 512)


@reader_required
def manifest(request: HttpRequest, campaign: Campaign) -> JsonResponse:
    locate = request.locate if isinstance(request, PublishedRequest) else str
    overview = locate(campaign.get_absolute_url())
    # The emblem keeps clear of the icon's edges, so one picture serves whether or not a phone crops it.
    icons = [
        {
            "src": locate(static(f"salted/app-icon-{size}.png")),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    contents = {
        "id": overview,
        "name": campaign.name,
        "lang": "en-GB",
        "start_url": overview,
        # Signing in is outside the campaign's own addresses, and must not leave the app.
        "scope": "./" if is_published(request) else "/",
        "display": "standalone",
        # Keeps Back and Reload where the browser can.
        "display_override": ["minimal-ui"],
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(contents, content_type="application/manifest+json")
