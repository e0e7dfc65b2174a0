"""The ledger as a table, whole or for one Master, player or territory."""

from typing import Any

import django_filters
from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.downloads import wants_file
from campaign.forms import DateField, RowField
from campaign.models import Campaign
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.models.entries import EntryQuerySet
from encounters.presenters.receipts import all_receipts
from encounters.views.common.history_table import history_table
from encounters.views.common.tables import listing_file


class RowFilter(django_filters.Filter):
    field_class = RowField

    def filter(self, entries: EntryQuerySet, value: Any) -> EntryQuerySet:
        return entries.involving(value) if value else entries


class DayFilter(django_filters.Filter):
    field_class = DateField


class WholeFilter(django_filters.Filter):
    field_class = forms.IntegerField


class HistoryFilter(django_filters.FilterSet):
    master = RowFilter(label="Master")
    player = RowFilter(label="Player")
    territory = RowFilter(label="Territory")
    since = DayFilter("date", "gte", label="From")
    until = DayFilter("date", "lte", label="To")
    number = WholeFilter(label="Game number", min_value=1, max_value=10**9, method="numbered")

    def __init__(self, data: Any, cast: Cast) -> None:
        super().__init__(data, cast.campaign.entries.all())
        for name, rows in (
            ("master", cast.masters),
            ("player", cast.players),
            ("territory", cast.territories),
        ):
            self.form.fields[name].offer(rows.values(), "Any")

    def numbered(self, entries: QuerySet, name: str, number: int) -> QuerySet:
        return entries.filter(kind=Entry.Kind.ENCOUNTER, number=number)


@reader_required
def history(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    cast = Cast(campaign)
    chosen = HistoryFilter(request.GET, cast)
    table = history_table(request, cast, chosen.qs)
    if wants_file(request):
        return listing_file(
            request, campaign, "encounters", all_receipts(cast, table.data.data.filter(act=""))
        )
    context = {"filters": chosen.form, "table": table}
    return render(request, "encounters/public/history.html", context)
