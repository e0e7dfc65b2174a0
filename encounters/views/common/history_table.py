"""The ledger as a table, for the history page and for one Master, player or territory."""

import django_tables2 as tables
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from campaign.templatetags.campaign_tags import link
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.receipts import Receipt, receipts
from encounters.views.common.tables import FIGURE, LESSER, SortableTable, configured, figure

PER_PAGE = 25


class HistoryTable(SortableTable):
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


def history_table(request: HttpRequest, cast: Cast, entries: QuerySet[Entry]) -> HistoryTable:
    table = configured(request, HistoryTable(entries), PER_PAGE, count=False)
    table.receipts = {
        each.entry.pk: each for each in receipts(cast, (row.record for row in table.page.object_list))
    }
    return table
