"""The table of territories, and each one's own page."""

import django_tables2 as tables
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import names
from campaign.access import reader_required
from campaign.downloads import wants_file
from campaign.forms import RowField
from campaign.models import Campaign
from campaign.templatetags.campaign_tags import link
from encounters.ledger import state
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import receipts
from encounters.presenters.standings import Held, holdings
from encounters.presenters.tenures import tenures
from encounters.views.common.history_table import history_table
from encounters.views.common.lookups import territory_or_404
from encounters.views.common.moments import at_a_moment
from encounters.views.common.tables import FIGURE, LESSER, FilterForm, SortableTable, configured, listing_file
from territories.models import Territory

LATEST_HOLDERS = 12


class TerritoriesTable(SortableTable):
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
def territory_list(request: HttpRequest, moment: Moment) -> HttpResponse:
    form = TerritoriesFilter(request.GET)
    form.fields["holder"].offer(moment.cast.masters.values(), "Anyone")  # type: ignore[attr-defined]
    rows = [row for row in holdings(moment) if form.keeps(row)]
    table = configured(request, TerritoriesTable(rows))
    if wants_file(request):
        return listing_file(request, moment.cast.campaign, "territories", table.data)
    context = {"moment": moment, "filters": form, "table": table}
    return render(request, "encounters/public/territories.html", context)


@reader_required
def territory_detail(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    moment = Moment.today(campaign)
    territory = territory_or_404(moment, number)
    holders = list(tenures(moment.cast, [territory.pk], LATEST_HOLDERS))[::-1]
    table = history_table(request, moment.cast, campaign.entries.involving(territory))
    context = {**_holding(moment, territory), "tenures": holders, "table": table}
    return render(request, "encounters/public/territory.html", context)


@at_a_moment
def territory_card(request: HttpRequest, moment: Moment, number: int) -> HttpResponse:
    """What the map shows when a territory is tapped."""
    territory = territory_or_404(moment, number)
    last = moment.so_far(state.games(moment.cast.campaign)).involving(territory).reverse()[:1]
    context = {**_holding(moment, territory), "battles": receipts(moment.cast, last)}
    return render(request, "encounters/public/_territory_card.html", context)


def _holding(moment: Moment, territory: Territory) -> dict:
    holding = moment.board.holdings.get(territory.number)
    return {
        "territory": territory,
        "holding": holding,
        "holder": holding and moment.cast.masters.get(holding.holder),
    }
