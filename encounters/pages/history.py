"""The ledger as a table, whole or for one Master, player or territory."""

from typing import Any

import django_filters
import django_tables2 as tables
from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join

from campaign.access import reading
from campaign.downloads import wants_file
from campaign.forms import DateField, RowField
from campaign.models import Campaign, Master, Player
from campaign.templatetags.campaign_tags import link
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.pages.tables import FIGURE, LESSER, Table, configured, figure, listing_file
from encounters.reports.receipts import Receipt, all_receipts, receipts
from territories.models import Territory

PER_PAGE = 25


class HistoryTable(Table):
    number = tables.Column("No.", attrs=FIGURE, initial_sort_descending=True)
    date = tables.Column(order_by="position", attrs={"cell": {"class": "day"}}, initial_sort_descending=True)
    result = tables.Column(orderable=False, empty_values=())
    outcome = tables.Column("What changed", orderable=False, empty_values=(), attrs=LESSER)
    soulstones = figure("Size", lesser=True)
    receipts: dict[int, Receipt]

    class Meta:
        order_by = "-date"

    def row_class(self, record: Entry) -> str:
        return "void" if record.void else ""

    def render_soulstones(self, record: Entry) -> str:
        return str(record.soulstones or "")

    def render_number(self, record: Entry) -> str:
        return link(record, record.number if record.is_game else f"D{record.number}")

    def render_date(self, record: Entry) -> str:
        return f"{record.date.day} {record.date:%b %Y}"

    def render_result(self, record: Entry) -> str:
        receipt = self.receipts[record.pk]
        marks = {"void": record.void, "conceded": record.conceded, "lapsed stake": receipt.effects.lapses}
        tags = format_html_join(
            "", ' <span class="tag">{}</span>', ([word] for word, on in marks.items() if on)
        )
        if not record.is_game:
            return format_html("<span>Decree: {}</span>{}", receipt.headline.html, tags)
        a, b = (
            format_html(
                '<span class="side{}">{} <small>{}{}{}</small></span>',
                " won" if side.won else "",
                link(side.master),
                link(side.player),
                ", " if side.stake else "",
                link(side.stake, f"#{side.stake.number}") if side.stake else "",
            )
            for side in receipt.sides
        )
        return format_html(
            '<span class="tie">{}<b>{}</b>{}<b>{}</b></span>{}', a, record.a_vp, b, record.b_vp, tags
        )

    def render_outcome(self, record: Entry) -> str:
        if not record.is_game:
            return record.notes
        return format_html_join(
            " ", "{}", ([sentence.html] for sentence in self.receipts[record.pk].outcomes)
        )


def naming(thing: Master | Player | Territory) -> Q:
    if isinstance(thing, Player):
        return Q(a_player=thing) | Q(b_player=thing)
    if isinstance(thing, Master):
        return Q(a_master=thing) | Q(b_master=thing) | Q(master=thing)
    return Q(a_stake=thing) | Q(b_stake=thing) | Q(territory=thing)


class RowFilter(django_filters.Filter):
    field_class = RowField

    def filter(self, entries: QuerySet, value: Any) -> QuerySet:
        return entries.filter(naming(value)) if value else entries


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


def history_table(request: HttpRequest, cast: Cast, entries: QuerySet[Entry]) -> HistoryTable:
    table = configured(request, HistoryTable(entries), PER_PAGE, count=False)
    table.receipts = {
        each.entry.pk: each for each in receipts(cast, (row.record for row in table.page.object_list))
    }
    return table


@reading
def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    cast = Cast(campaign)
    chosen = HistoryFilter(request.GET, cast)
    table = history_table(request, cast, chosen.qs)
    if wants_file(request):
        return listing_file(
            request, campaign, "encounters", all_receipts(cast, table.data.data.filter(act=""))
        )
    context = {"filters": chosen.form, "table": table}
    return render(request, "encounters/history.html", context)
