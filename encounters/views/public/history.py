"""The ledger as a table, whole or for one Master, player or territory."""

import django_filters
from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaign.access import reader_required
from campaign.downloads import table_file, wants_file
from campaign.forms import DateField, RowField
from campaign.models import Campaign, Master, Player
from encounters.exports.history import game_and_decree_rows, game_rows
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.models.entries import EntryQuerySet
from encounters.views.common.history_table import history_table
from encounters.views.common.moments import today_for
from territories.models import Territory


class RowFilter(django_filters.Filter):
    """Keeps the entries that concern the chosen Master, player or territory."""

    field_class = RowField

    def filter(self, entries: EntryQuerySet, value: Master | Player | Territory | None) -> EntryQuerySet:
        return entries.concerning(value) if value else entries


class DayFilter(django_filters.Filter):
    field_class = DateField


class IntegerFilter(django_filters.Filter):
    field_class = forms.IntegerField


class HistoryFilter(django_filters.FilterSet):
    master = RowFilter(label="Master")
    player = RowFilter(label="Player")
    territory = RowFilter(label="Territory")
    since = DayFilter("date", "gte", label="From")
    until = DayFilter("date", "lte", label="To")
    number = IntegerFilter(label="Game number", min_value=1, max_value=10**9, method="numbered")

    def __init__(self, data: QueryDict, cast: Cast) -> None:
        super().__init__(data, cast.campaign.entries.all())
        self.form.fields["master"].offer(cast.masters.values(), "Any")
        self.form.fields["player"].offer(cast.players.values(), "Any")
        self.form.fields["territory"].offer(cast.territories.values(), "Any")

    def numbered(self, entries: EntryQuerySet, name: str, number: int) -> EntryQuerySet:
        # By `kind` rather than `.games()`, because numbers are indexed with their kind.
        return entries.filter(kind=Entry.Kind.ENCOUNTER, number=number)


@reader_required
def history(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    today = today_for(request, campaign)
    cast = today.cast
    filters = HistoryFilter(request.GET, cast)
    table = history_table(request, today, filters.qs)
    if wants_file(request):
        sorted_entries: EntryQuerySet = table.data.data
        if request.GET.get("decrees") == "yes":
            return table_file(request, campaign, "history", game_and_decree_rows(cast, sorted_entries))
        return table_file(request, campaign, "encounters", game_rows(cast, sorted_entries))
    return render(request, "encounters/public/history.html", {"filters": filters.form, "table": table})
