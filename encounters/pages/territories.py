"""The table of territories, and each one's own page."""

import django_tables2 as tables
from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import names
from campaign.access import reading
from campaign.downloads import wants_file
from campaign.forms import RowField
from campaign.models import Campaign
from campaign.templatetags.campaign_tags import link
from encounters.ledger import state
from encounters.pages.history import history_table, naming
from encounters.pages.tables import FIGURE, LESSER, FilterForm, Table, at_a_moment, configured, listing_file
from encounters.reports.moment import Moment
from encounters.reports.receipts import receipts
from encounters.reports.standings import Held, holdings
from encounters.reports.tenures import tenures
from territories.models import Territory

LATEST_HOLDERS = 12


class TerritoriesTable(Table):
    number = tables.Column("No.", accessor="territory__number", attrs=FIGURE)
    name = tables.Column("Territory", accessor="territory__name")
    district = tables.Column("District", accessor="territory__district_name", attrs=LESSER)
    holder = tables.Column(order_by="holder_key", empty_values=())
    salted = tables.Column("Salt", initial_sort_descending=True)
    buff = tables.Column("Buff", accessor="territory__buff", attrs=LESSER)

    def render_name(self, record: Held) -> str:
        return link(record.territory, record.territory.name)

    def render_holder(self, record: Held) -> str:
        return link(record.holder) if record.holder else "Unclaimed"

    def render_salted(self, record: Held) -> str:
        return "salted" if record.salted else ""


class TerritoriesFilter(FilterForm):
    q = forms.CharField(label="Number, name, district or buff", required=False, widget=forms.SearchInput)
    holder = RowField(required=False)
    show = forms.ChoiceField(
        required=False,
        choices=[("", "All"), ("salted", "Salted"), ("unsalted", "Unsalted"), ("unclaimed", "Unclaimed")],
    )

    def keeps(self, row: Held) -> bool:
        territory, typed = row.territory, names.key(self.chosen("q") or "")
        shown = {"salted": row.salted, "unsalted": not row.salted, "unclaimed": not row.holder}
        texts = (territory.name, territory.district_name, territory.buff)
        return (
            shown.get(self.chosen("show"), True)
            and self.chosen("holder") in (None, row.holder)
            and (
                typed in ("", str(territory.number))
                or (not typed.isdigit() and any(typed in names.key(t) for t in texts))
            )
        )


@at_a_moment
def page(request: HttpRequest, moment: Moment) -> HttpResponse:
    form = TerritoriesFilter(request.GET)
    form.fields["holder"].offer(moment.cast.masters.values(), "Anyone")  # type: ignore[attr-defined]
    rows = [row for row in holdings(moment) if form.keeps(row)]
    table = configured(request, TerritoriesTable(rows))
    if wants_file(request):
        return listing_file(request, moment.cast.campaign, "territories", table.data)
    context = {"moment": moment, "filters": form, "table": table}
    return render(request, "encounters/territories.html", context)


@reading
def one(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    moment = Moment.today(campaign)
    territory = numbered(moment, number)
    holders = list(tenures(moment.cast, [territory.pk], LATEST_HOLDERS))[::-1]
    table = history_table(request, moment.cast, campaign.entries.filter(naming(territory)))
    context = {**_holding(moment, territory), "tenures": holders, "table": table}
    return render(request, "encounters/territory.html", context)


@at_a_moment
def card(request: HttpRequest, moment: Moment, number: int) -> HttpResponse:
    """What the map shows when a territory is tapped."""
    territory = numbered(moment, number)
    last = moment.so_far(state.games(moment.cast.campaign)).filter(naming(territory)).reverse()[:1]
    context = {**_holding(moment, territory), "battles": receipts(moment.cast, last)}
    return render(request, "encounters/_territory_card.html", context)


def numbered(moment: Moment, number: int) -> Territory:
    if number not in moment.cast.territories:
        raise Http404
    return moment.cast.territories[number]


def _holding(moment: Moment, territory: Territory) -> dict:
    holding = moment.board.holdings.get(territory.number)
    return {
        "territory": territory,
        "holding": holding,
        "holder": holding and moment.cast.masters.get(holding.holder),
    }
