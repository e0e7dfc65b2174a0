"""The table of standings."""

import django_tables2 as tables
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html

from campaign import names
from campaign.downloads import wants_file
from campaign.forms import SearchField
from campaign.models import Master
from campaign.templatetags.campaign_tags import link, percent
from encounters.presenters.moment import Moment
from encounters.presenters.standings import Standing, standings
from encounters.views.common.moments import at_a_moment
from encounters.views.common.tables import (
    FIGURE,
    LESSER,
    FilterForm,
    SortableTable,
    figure_column,
    listing_file,
    sorted_and_paged,
)


class StandingsTable(SortableTable):
    """Rows that tie in a sort stay in the order of rank, and then of name."""

    rank = tables.Column(attrs=FIGURE)
    master = tables.Column(order_by="master_key")
    faction = tables.Column(order_by="faction_key", attrs=LESSER)
    control = figure_column("Control")
    held = figure_column("Held")
    salted = figure_column("Salted", lesser=True)
    played = figure_column("Played", lesser=True)
    won = figure_column("Won")
    drawn = figure_column("Drawn", lesser=True)
    lost = figure_column("Lost", lesser=True)
    vp_difference = figure_column("VP", lesser=True)

    def render_master(self, value: Master) -> str:
        if value.retired_on:
            return format_html('{} <span class="tag">retired</span>', link(value))
        return link(value)

    def render_control(self, value: float) -> str:
        return percent(value)

    def render_vp_difference(self, record: Standing) -> str:
        return f"{record.vp_for}–{record.vp_against}"


class StandingsFilter(FilterForm):
    q = SearchField("Master or faction")

    def narrow(self, rows: list[Standing]) -> list[Standing]:
        typed = self.typed_key()
        if not typed:
            return rows
        return [row for row in rows if typed in row.master.key or typed in names.key(row.faction)]


@at_a_moment
def standings_page(request: HttpRequest, moment: Moment) -> HttpResponse:
    form = StandingsFilter(request.GET)
    table = sorted_and_paged(request, StandingsTable(form.narrow(standings(moment))))
    if wants_file(request) and not form.refuses_search:
        return listing_file(request, moment.cast.campaign, "standings", table.data)
    context = {"moment": moment, "filters": form, "table": table}
    return render(
        request, "encounters/public/standings.html", context, status=400 if form.refuses_search else 200
    )
