"""Small pieces of markup that pages and tables share."""

from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.addresses import absolute
from campaign.models import Campaign, Master

register = template.Library()


def _address(context: template.Context, name: str, *args: str | int) -> str:
    """The address of one of this campaign's pages."""
    campaign: Campaign = context["campaign"]
    return campaign.url(name, *args)


@register.simple_tag(takes_context=True)
def in_full(context: template.Context, path: str) -> str:
    return absolute(context["request"], path)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, name: str, text: str) -> SafeString:
    """A link in a row of them, marked when it leads to this very page."""
    address = _address(context, name)
    current = SafeString(' aria-current="page"' if address == context["request"].path else "")
    return format_html('<a href="{}"{}>{}</a>', address, current, text)


@register.simple_tag(takes_context=True)
def map_picture(context: template.Context) -> str:
    """The map's address for a chat's preview. Chats keep pictures by address, so it changes with the campaign."""
    query = getattr(context.get("moment"), "query", "")
    return in_full(
        context, f"{_address(context, 'map-png')}?v={context['campaign'].version.pages}{query and '&'}{query}"
    )


@register.filter
@lru_cache(maxsize=1024)
def swatch(colour: str) -> SafeString:
    # A drawing, because the content security policy forbids a style attribute.
    return format_html(
        '<svg class="swatch" viewBox="0 0 2 2" aria-hidden="true"><circle cx="1" cy="1" r="1" fill="{}"/></svg>',
        colour,
    )


@register.filter
def link(thing: Any, text: object = None) -> SafeString:
    """A link to a Master, player, territory or entry. A Master's carries their colour."""
    mark = swatch(thing.colour) if isinstance(thing, Master) else ""
    return SafeString(
        f'<a href="{thing.get_absolute_url()}">{mark}{escape(str(thing if text is None else text))}</a>'
    )


@register.filter
def percent(share: float) -> str:
    return f"{share:.2f}".rstrip("0").rstrip(".") + "%"
