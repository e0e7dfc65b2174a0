"""The ledger as a table, for the history page and for one Master, player or territory."""

import datetime as dt
from functools import cached_property

import django_tables2 as tables
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from campaign.templatetags.campaign_tags import link
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.receipts import Party, Receipt, receipts
from encounters.views.common.tables import DAY, FIGURE, LESSER, SortableTable, figure_column, sorted_and_paged

PER_PAGE = 25


class HistoryTable(SortableTable):
    number = tables.Column("No.", attrs=FIGURE, initial_sort_descending=True)
    date = tables.Column(order_by="position", attrs=DAY, initial_sort_descending=True)
    result = tables.Column(accessor="pk", verbose_name="Result", orderable=False)
    outcome = tables.Column("What changed", accessor="pk", orderable=False, attrs=LESSER)
    soulstones = figure_column("Size", lesser=True)

    class Meta:
        order_by = "-date"
        row_attrs = {"class": lambda record: "void" if record.void else ""}

    def __init__(self, entries: QuerySet[Entry], cast: Cast) -> None:
        super().__init__(entries)
        self.cast = cast

    @cached_property
    def receipts(self) -> dict[int, Receipt]:
        """The receipt of each entry on this page, by its primary key. They are read in one query."""
        entries = (row.record for row in self.paginated_rows)
        return {receipt.entry.pk: receipt for receipt in receipts(self.cast, entries)}

    def render_number(self, value: int, record: Entry) -> str:
        return link(record, value if record.is_game else f"D{value}")

    def render_date(self, value: dt.date) -> str:
        return f"{value.day} {value:%b %Y}"

    def render_result(self, value: int) -> str:
        receipt = self.receipts[value]
        if not receipt.entry.is_game:
            return format_html("<span>Decree: {}</span>{}", receipt.headline.html, _tags(receipt))
        first, second = receipt.sides
        return format_html('<span class="tie">{}{}</span>{}', _side(first), _side(second), _tags(receipt))

    def render_outcome(self, value: int, record: Entry) -> str:
        if not record.is_game:
            return record.notes
        return format_html_join(" ", "{}", ([sentence.html] for sentence in self.receipts[value].outcomes))


def _side(side: Party) -> str:
    """One side of a game: its Master, player, stake and VP."""
    stake = format_html(", {}", link(side.stake, f"#{side.stake.number}")) if side.stake else ""
    return format_html(
        '<span class="{classes}">{master} <small>{player}{stake}</small></span><b>{vp}</b>',
        classes="side won" if side.won else "side",
        master=link(side.master),
        player=link(side.player),
        stake=stake,
        vp=side.vp,
    )


def _tags(receipt: Receipt) -> str:
    entry = receipt.entry
    tags = {"void": entry.void, "conceded": entry.conceded, "lapsed stake": receipt.effects.lapses}
    return format_html_join(
        "", ' <span class="tag">{}</span>', ([tag] for tag, applies in tags.items() if applies)
    )


def history_table(request: HttpRequest, cast: Cast, entries: QuerySet[Entry]) -> HistoryTable:
    return sorted_and_paged(request, HistoryTable(entries, cast), PER_PAGE, count=False)
