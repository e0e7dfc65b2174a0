"""The table of territories, and each one's own page."""

import re
from collections.abc import Iterable
from functools import cache
from typing import cast

import django_tables2 as tables
from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign import names
from campaign.access import reader_required
from campaign.downloads import wants_file
from campaign.forms import RowField, SearchField
from campaign.models import Campaign, Master
from campaign.templatetags.campaign_tags import link, link_with_player
from encounters.ledger import state
from encounters.presenters.bonuses import territories_of
from encounters.presenters.buffs import WordedBuff
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import receipts
from encounters.presenters.stakes import held_as
from encounters.presenters.standings import Held, holdings
from encounters.presenters.tenures import tenures
from encounters.views.common.history_table import history_of
from encounters.views.common.lookups import territory_or_404
from encounters.views.common.moments import at_a_moment, today_for
from encounters.views.common.tables import (
    FIGURE,
    LESSER,
    FilterForm,
    SortableTable,
    listing_file,
    sorted_and_paged,
)
from territories.models import Territory
from territories.neighbours import next_to

LATEST_HOLDERS = 12
SALTED = SafeString('<span class="tag">salted</span>')


class TerritoriesTable(SortableTable):
    """Rows that tie in a sort stay in the order of their numbers."""

    number = tables.Column("No.", accessor="territory__number", attrs=FIGURE)
    name = tables.Column("Territory", accessor="territory__name", order_by="name_key")
    district = tables.Column(
        "District", accessor="territory__district_name", order_by="district_key", attrs=LESSER
    )
    holder = tables.Column(order_by="holder_key", default="Unclaimed", attrs={"td": {"class": "holder"}})
    salted = tables.Column("Salt", initial_sort_descending=True, empty_values=(False,))
    # It is shown under the name, where a phone has room for it. An address can still sort by it.
    buff = tables.Column(order_by="buff_key", visible=False)

    def __init__(self, rows: Iterable[Held]) -> None:
        super().__init__(rows)
        # A holder is in many rows.
        self.holder_cell = cache(link_with_player)

    def facets(self, record: Held) -> dict[str, object]:
        territory = record.territory
        return {
            "q": [str(territory.number), territory.name, territory.district_name, territory.buff],
            "holder": [record.holder.number] if record.holder else [],
            "show": _states(record),
        }

    def render_name(self, value: str, record: Held) -> str:
        name, buff = link(record.territory, value), record.territory.buff
        return format_html('{} <small class="under">{}</small>', name, buff) if buff else name

    def render_holder(self, value: Master) -> str:
        return self.holder_cell(value)

    def render_salted(self) -> str:
        return SALTED


class TerritoriesFilter(FilterForm):
    q = SearchField("Number, name, district or buff")
    holder = RowField(required=False)
    show = forms.ChoiceField(
        required=False,
        choices=[("", "All"), ("salted", "Salted"), ("unsalted", "Unsalted"), ("unclaimed", "Unclaimed")],
    )

    def __init__(self, query: QueryDict, masters: Iterable[Master]) -> None:
        super().__init__(query)
        cast(RowField, self.fields["holder"]).offer(masters, "Anyone")

    def narrow(self, rows: list[Held]) -> list[Held]:
        if typed := self.typed_key():
            rows = [row for row in rows if _matches(row.territory, typed)]
        if holder := self.chosen("holder"):
            rows = [row for row in rows if row.holder == holder]
        if show := self.chosen("show"):
            rows = [row for row in rows if show in _states(row)]
        return rows


def _states(row: Held) -> list[str]:
    """The filter's choices of what to show that keep this row."""
    return ["salted" if row.salted else "unsalted", *([] if row.holder else ["unclaimed"])]


def _matches(territory: Territory, typed: str) -> bool:
    """Digits must be its number, or a whole one in its name or district. Anything else may be part of those or its buff."""
    if typed.isdigit():
        return typed in re.findall(
            r"[0-9]+", f"{territory.number} {territory.name} {territory.district_name}"
        )
    return any(typed in names.key(text) for text in (territory.name, territory.district_name, territory.buff))


@at_a_moment
def territory_list(request: HttpRequest, moment: Moment) -> HttpResponse:
    form = TerritoriesFilter(request.GET, moment.cast.masters.values())
    table = sorted_and_paged(request, TerritoriesTable(form.narrow(holdings(moment))))
    if wants_file(request) and not form.refuses_search:
        return listing_file(request, moment.cast.campaign, "territories", table.data)
    context = {"moment": moment, "filters": form, "table": table}
    return render(
        request, "encounters/public/territories.html", context, status=400 if form.refuses_search else 200
    )


@reader_required
def territory_detail(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    moment = today_for(request, campaign)
    territory = territory_or_404(moment, number)
    context = {
        "territory": territory,
        "held": held_as(moment.cast, territory, moment.board.holdings.get(number)),
        **_surroundings(moment, territory),
        "buff": WordedBuff(campaign, territory),
        "tenures": list(tenures(moment.cast, [territory.pk], LATEST_HOLDERS))[::-1],
        "table": history_of(request, moment, territory),
        # A campaign that never had a ruling is spared the query.
        "rulings": territory.rulings.all() if "ruling" in campaign.version.numbers else [],
    }
    return render(request, "encounters/public/territory.html", context)


@at_a_moment
def territory_card(request: HttpRequest, moment: Moment, number: int) -> HttpResponse:
    """What the map shows when a territory is tapped."""
    territory = territory_or_404(moment, number)
    battles = moment.so_far(moment.cast.campaign.entries.games().live().involving(territory))
    latest = receipts(moment.cast, battles.reverse()[:1], None if moment.is_past else moment)
    context = {
        "territory": territory,
        "held": held_as(moment.cast, territory, moment.board.holdings.get(number)),
        **_surroundings(moment, territory),
        "gained_in": state.gained_in(moment.cast, number, moment.position),
        "last_battle": latest[0] if latest else None,
    }
    return render(request, "encounters/public/_territory_card.html", context)


def _surroundings(moment: Moment, territory: Territory) -> dict[str, object]:
    """For `_district_bonus.html` and `_neighbours.html`."""
    return {
        "has_bonus": territory.number in territories_of(moment.bonuses),
        "neighbours": [moment.cast.territories[number] for number in next_to(territory)],
    }
