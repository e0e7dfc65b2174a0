"""Small pieces of markup that pages and tables share. Every template has them without a `load`."""

from functools import lru_cache
from typing import Protocol

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.models import Campaign, Master
from campaign.rich_text import to_html

register = template.Library()


class HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


@register.simple_tag(takes_context=True)
def tab(context: template.Context, name: str, text: str) -> SafeString:
    """A link to one of the campaign's pages, in a row of such links. It is marked while that page is open."""
    campaign: Campaign = context["campaign"]
    return _tab(context, campaign.url(name), text)


@register.simple_tag(takes_context=True)
def published_tab(context: template.Context, path: str, text: str) -> SafeString:
    """Like `tab`, for a page that only the published site has, and that therefore has no route."""
    campaign: Campaign = context["campaign"]
    return _tab(context, campaign.get_absolute_url() + path, text)


def _tab(context: template.Context, address: str, text: str) -> SafeString:
    if address == context["request"].path:
        return format_html('<a href="{}" aria-current="page">{}</a>', address, text)
    return format_html('<a href="{}">{}</a>', address, text)


@register.filter
@lru_cache(maxsize=1024)
def swatch(colour: str) -> str:
    """A dot of this colour, or nothing if there is no colour."""
    if not colour:
        return ""
    # It is a drawing because the content security policy forbids a style attribute.
    return format_html(
        '<svg class="swatch" viewBox="0 0 2 2" aria-hidden="true"><circle cx="1" cy="1" r="1" fill="{}"/></svg>',
        colour,
    )


@register.filter
def link(thing: HasPage, text: object = None) -> SafeString:
    """A link to a Master, player, territory or entry. A Master's carries their colour."""
    dot = swatch(thing.colour) if isinstance(thing, Master) else ""
    return format_html(
        '<a href="{}">{}{}</a>', thing.get_absolute_url(), dot, thing if text is None else text
    )


@register.filter
def rich_text(text: str, under: int = 2) -> SafeString:
    """Markdown as safe HTML. `under` is the level of the heading that it stands beneath."""
    return to_html(text, under)


@register.filter
def heading(column: str) -> str:
    """A column's name as a reader sees it: played_by is "Played by"."""
    return column.replace("_", " ").capitalize()


@register.filter
def link_with_player(master: Master) -> SafeString:
    """A Master's label, "Pandora · Priya", with each name a link."""
    player = master.played_by
    if not player:
        return link(master)
    # The player's own `get_absolute_url` would take a query to find their campaign.
    address = master.campaign.url(player.page, player.number)
    return format_html(
        '{} <span class="usual-player">· <a href="{}">{}</a></span>', link(master), address, player
    )


@register.filter
def percent(share: float) -> str:
    """A share out of 100, to at most two decimal places: 50%, 12.5%, 33.33%."""
    return f"{share:.2f}".rstrip("0").rstrip(".") + "%"
