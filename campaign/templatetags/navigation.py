"""The links at the head of every page, which depend on the campaign and on who is reading."""

from dataclasses import dataclass
from typing import NamedTuple

from django import template

from campaign.models import Campaign

register = template.Library()


class Tab(NamedTuple):
    """One of a campaign's pages."""

    route: str
    text: str


class Link(NamedTuple):
    url: str
    text: str


@dataclass
class Navigation:
    campaign: Campaign | None
    # What the reader is to that campaign. One who `plays` is a member tied to a player.
    member: bool
    plays: bool
    organiser: bool
    published: bool = False

    @property
    def main_tabs(self) -> list[Tab]:
        tabs = [
            Tab("map", "Map"),
            Tab("standings", "Standings"),
            Tab("territories", "Territories"),
            Tab("history", "History"),
        ]
        if self.campaign and not self.campaign.closed_on:
            if self.organiser:
                tabs.append(Tab("record", "Record"))
            elif self.plays:
                tabs.append(Tab("record", "Report"))
        return tabs

    @property
    def row_is_full(self) -> bool:
        """With Record or Report in it, a phone's row of tabs has no room for News, which goes under More."""
        is_open = self.campaign is not None and not self.campaign.closed_on
        return is_open and (self.organiser or self.plays or self.published)

    @property
    def more_tabs(self) -> list[Tab]:
        return self._published_tabs() if self.published else self._served_tabs()

    def _published_tabs(self) -> list[Tab]:
        """Nobody can add to a published site, so it offers only what the campaign has."""
        offered = {
            Tab("nights", "Club nights"): self._has_had("night"),
            Tab("rules", "Rules"): True,
            Tab("rulings", "Rulings"): self._has_had("ruling"),
            Tab("kit", "The kit"): self.campaign and self.campaign.kit,
        }
        return [tab for tab, is_offered in offered.items() if is_offered]

    def _served_tabs(self) -> list[Tab]:
        tabs = [Tab("card", "Pre-game card"), Tab("nights", "Club night")]
        is_open = self.campaign and not self.campaign.closed_on
        if (self.plays and is_open) or self._has_had("challenge"):
            tabs.append(Tab("challenges", "Challenges"))
        tabs.append(Tab("rules", "Rules"))
        # Anyone else reaches the log, and asks for the first ruling, from the Rules page.
        if self.organiser or self._has_had("ruling"):
            tabs.append(Tab("rulings", "Rulings"))
        if self.campaign and self.campaign.kit:
            tabs.append(Tab("kit", "The kit"))
        if self.organiser:
            tabs.append(Tab("log", "Log"))
        # Other members have My games as their `own_page`.
        if self.organiser and self.plays:
            tabs.append(Tab("mine", "My games"))
        return tabs

    @property
    def own_page(self) -> Link | None:
        """Where a member does their part in the campaign."""
        if self.campaign and self.organiser:
            return Link(self.campaign.url("organise"), "Organise")
        if self.campaign and self.member:
            return Link(self.campaign.url("mine"), "My games")
        return None

    @property
    def has_news(self) -> bool:
        """Each day with a game has a recap."""
        return self._has_had("notice") or self._has_had("encounter")

    def _has_had(self, kind: str) -> bool:
        """Whether one was ever made. It takes no query, as a campaign is loaded with its version."""
        return self.campaign is not None and kind in self.campaign.version.numbers


@register.simple_tag(takes_context=True)
def navigation(context: template.Context) -> Navigation:
    """An error page may be drawn with an empty context, so nothing in it is required."""
    return Navigation(
        campaign=context.get("campaign"),
        member=bool(context.get("member")),
        plays=bool(context.get("plays")),
        organiser=bool(context.get("organiser")),
        published=bool(context.get("published")),
    )
