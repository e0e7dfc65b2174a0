import django_tables2 as tables
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html

from campaign import names
from campaign.downloads import wants_file
from campaign.templatetags.campaign_tags import link, percent
from encounters.presenters.moment import Moment
from encounters.presenters.standings import Standing, standings
from encounters.views.common.moments import at_a_moment
from encounters.views.common.tables import (
    FIGURE,
    LESSER,
    FilterForm,
    SortableTable,
    configured,
    figure,
    listing_file,
)


class StandingsTable(SortableTable):
    rank = tables.Column(attrs=FIGURE)
    master = tables.Column(order_by="master__key")
    faction = tables.Column(attrs=LESSER)
    control = figure("Control")
    held = figure("Held")
    salted = figure("Salted", lesser=True)
    played = figure("Played", lesser=True)
    won = figure("Won")
    drawn = figure("Drawn", lesser=True)
    lost = figure("Lost", lesser=True)
    vp_difference = figure("VP", lesser=True)

    def render_master(self, record: Standing) -> str:
        master = record.master
        return (
            format_html('{} <span class="tag">retired</span>', link(master))
            if master.retired_on
            else link(master)
        )

    def render_control(self, record: Standing) -> str:
        return percent(record.control)

    def render_vp_difference(self, record: Standing) -> str:
        return f"{record.vp_for}–{record.vp_against}"


class StandingsFilter(FilterForm):
    q = forms.CharField(label="Master or faction", required=False, widget=forms.SearchInput)


@at_a_moment
def standings_page(request: HttpRequest, moment: Moment) -> HttpResponse:
    form = StandingsFilter(request.GET)
    rows = standings(moment)
    if wanted := names.key(form.chosen("q") or ""):
        rows = [row for row in rows if wanted in row.master.key or wanted in names.key(row.faction)]
    table = configured(request, StandingsTable(rows))
    if wants_file(request):
        return listing_file(request, moment.cast.campaign, "standings", table.data)
    context = {"moment": moment, "filters": form, "table": table}
    return render(request, "encounters/public/standings.html", context)
