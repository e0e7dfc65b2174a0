"""A page's link preview: its tags, and the buttons that save or share its card."""

from django import template
from django.utils.text import slugify

from campaign import limits
from campaign.link_previews import CARD_FILE, LinkPreview, card_path, page_address, preview_for

register = template.Library()


@register.inclusion_tag("_link_preview.html", takes_context=True)
def link_preview_tags(context: template.Context) -> dict[str, object]:
    request, campaign = context["request"], context["campaign"]
    moment = context.get("moment")
    own: LinkPreview | None = context.get("link_preview")
    width, height = limits.CARD_SIZE
    return {
        "preview": preview_for(request, campaign, own, moment.query if moment else ""),
        "site_name": campaign.name,
        "address": page_address(request, own),
        "width": str(width),
        "height": str(height),
    }


@register.inclusion_tag("_share_card.html", takes_context=True)
def share_card(context: template.Context) -> dict[str, object]:
    """Shows nothing on a page that has no card of its own."""
    own: LinkPreview | None = context.get("link_preview")
    path = own.card if own else ""
    name = slugify(path.removeprefix("/c/").removesuffix(CARD_FILE).replace("/", " "))
    return {"card": card_path(context["request"], context["campaign"], path), "file_name": f"{name}.png"}
