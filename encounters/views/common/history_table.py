"""The ledger as a table, for the history page and for one Master, player or territory."""

import datetime as dt
from collections.abc import Mapping
from functools import cached_property
from urllib.parse import urlencode

import django_tables2 as tables
from django.db.models import F, OrderBy, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from campaign.downloads import wants_file
from campaign.models import Master, Player
from campaign.templatetags.campaign_tags import link
from encounters.ledger.proclaimed import one_of_each
from encounters.models import Entry
from encounters.models.entries import EntryQuerySet
from encounters.presenters.moment import Moment
from encounters.presenters.proclamations import grouped_receipts
from encounters.presenters.receipts import Party, Receipt
from encounters.rules.values import Cause
from encounters.views.common.tables import DAY, FIGURE, SortableTable, figure_column, sorted_and_paged
from territories.models import Territory

PER_PAGE = 25


class HistoryTable(SortableTable):
    # Games and decrees each count from 1, so their place in the ledger breaks a tie.
    number = tables.Column("No.", order_by=("number", "position"), attrs=FIGURE, initial_sort_descending=True)
    date = tables.Column(order_by="position", attrs=DAY, initial_sort_descending=True)
    result = tables.Column(
        "Result, and what changed", accessor="pk", orderable=False, attrs={"td": {"class": "result"}}
    )
    soulstones = figure_column("Size", lesser=True)

    class Meta:
        order_by = "-date"
        row_attrs = {"class": lambda record: "void" if record.void else ""}

    def __init__(self, entries: QuerySet[Entry], today: Moment, download: str) -> None:
        """`download` is the address of the same rows as a file, but for its format."""
        super().__init__(entries)
        self.today, self.download = today, download

    @cached_property
    def receipts(self) -> dict[int, Receipt]:
        """The receipt of each entry on this page, by its primary key. An act's decrees share one."""
        entries = (row.record for row in self.paginated_rows)
        told = grouped_receipts(self.today.cast, entries, self.today)
        return {entry.pk: receipt for receipt in told for entry in receipt.entries}

    def order_soulstones(self, entries: QuerySet[Entry], is_descending: bool) -> tuple[QuerySet[Entry], bool]:
        """Decrees have no size, and come last either way."""
        size = OrderBy(F("soulstones"), descending=is_descending, nulls_last=True)
        return entries.order_by(size, "-position"), True

    @cached_property
    def places(self) -> dict[int, int]:
        """Each row's place in the ledger among the others, by primary key."""
        entries = sorted((row.record for row in self.paginated_rows), key=lambda entry: entry.position)
        return {entry.pk: place for place, entry in enumerate(entries)}

    def sort_keys(self, record: Entry) -> list[list[object]]:
        """By place and not by position, which can shift while a published page is rightly left as it is."""
        place = self.places[record.pk]
        return [[record.number, place], [place], [record.soulstones]]

    def facets(self, record: Entry) -> dict[str, object]:
        """Those whom the entry concerns, as `EntryQuerySet.concerning` has it."""
        receipt = self.receipts[record.pk]
        cast, changes = self.today.cast, receipt.effects.changes
        losers = [
            change.before.holder
            for change in changes
            if change.before and change.cause in (Cause.DECREE, Cause.UPHELD)
        ]
        masters = [record.a_master_id, record.b_master_id, record.master_id, record.heir_id, *losers]
        named = {cast.numbers_by_pk[pk] for entry in receipt.entries for pk in entry.territory_ids}
        return {
            "master": sorted({cast.masters[pk].number for pk in masters if pk}),
            "player": [cast.players[side.player_id].number for side in record.sides],
            "territory": sorted(named | {change.territory for change in changes}),
            "number": [record.number] if record.is_game else [],
            "date": record.date.isoformat(),
        }

    def render_number(self, value: int, record: Entry) -> str:
        receipt = self.receipts[record.pk]
        first, more = receipt.entry, len(receipt.entries) - 1
        number = link(first, value if first.is_game else f"D{first.number}")
        return format_html("{}<br><small>+{}</small>", number, more) if more else number

    def render_date(self, value: dt.date) -> str:
        return f"{value.day} {value:%b %Y}"

    def render_result(self, value: int) -> str:
        """Two parts, which a wide screen sets side by side."""
        receipt = self.receipts[value]
        changed = format_html_join(" ", "{}", ([sentence.html] for sentence in receipt.outcomes))
        if receipt.entry.is_game:
            first, second = receipt.sides
            result = format_html('<span class="tie">{}{}</span>', _side(first), _side(second))
        else:
            result = format_html('<span class="decree">Decree: {}</span>', receipt.headline.html)
            changed = format_html("{} Why: {}", changed, receipt.entry.notes)
            changed += format_html_join("", "<br>{}", ([sentence.html] for sentence in receipt.notes))
        return format_html("<div><div>{}{}</div><p>{}</p></div>", result, _tags(receipt), changed)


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


def history_table(request: HttpRequest, today: Moment, entries: EntryQuerySet) -> HistoryTable:
    """For the history page, whose own address says which entries these are."""
    return _table(request, today, entries, request.GET.dict())


def history_of(request: HttpRequest, today: Moment, subject: Master | Player | Territory) -> HistoryTable:
    entries = today.cast.campaign.entries.concerning(subject)
    return _table(request, today, entries, {type(subject).__name__.lower(): subject.number})


def _table(
    request: HttpRequest, today: Moment, entries: EntryQuerySet, filters: Mapping[str, object]
) -> HistoryTable:
    query = {**filters, "sort": request.GET.get("sort"), "decrees": "yes", "page": None}
    given = {name: value for name, value in query.items() if value not in (None, "")}
    download = f"{today.cast.campaign.url('history')}?{urlencode(given)}"
    # A file has a row for each decree, and a page one for each act.
    rows = entries if wants_file(request) else one_of_each(entries)
    return sorted_and_paged(request, HistoryTable(rows, today, download), PER_PAGE, count=False)
