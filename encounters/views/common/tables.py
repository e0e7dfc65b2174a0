"""What the sortable tables share."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Protocol, TypeVar

import django_tables2 as tables
from django import forms
from django.core.paginator import EmptyPage, Paginator
from django.http import HttpRequest, HttpResponse

from campaign import names
from campaign.downloads import table_file
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.published import is_published
from encounters.exports.listings import LISTINGS

# Attributes for a column's cells. A phone hides the lesser columns.
DAY = {"cell": {"class": "day"}}
FIGURE = {"cell": {"class": "figure"}}
LESSER = {"cell": {"class": "lesser"}}
LESSER_FIGURE = {"cell": {"class": "figure lesser"}}


class SortableTable(tables.Table):
    """The base of every table that a reader can sort. `_table.html` draws it."""

    def __init__(self, rows: Iterable[object]) -> None:
        # `default` is what an empty cell shows. The library's own is a dash.
        super().__init__(rows, default="")

    @cached_property
    def cell_attrs(self) -> list[str]:
        """Each column's attributes for a `<td>`, as HTML.

        The library works them out again for every cell, in case they depend on its row. None here do.
        """
        return [column.attrs["td"].as_html() for column in self.columns]

    @cached_property
    def _sorted_by(self) -> list[list[tables.A]]:
        return [
            [tables.A(name.lstrip("-")) for name in column.order_by]
            for column in self.columns
            if column.orderable
        ]

    def sort_keys(self, record: Any) -> list[list[object]]:
        """For each column that sorts, the values by which it sorts this row."""
        return [[accessor.resolve(record) for accessor in accessors] for accessors in self._sorted_by]

    def facets(self, record: Any) -> dict[str, object]:
        """What a published page filters this row by: for each field of its filter, the choices that keep the row.

        Under `q` are the texts that a search looks in. Without that, it looks in all that the row shows.
        """
        return {}


AnyTable = TypeVar("AnyTable", bound=SortableTable)


class ListedRow(Protocol):
    """A row that can be downloaded."""

    def json(self) -> dict[str, object]: ...


def figure_column(title: str, lesser: bool = False) -> tables.Column:
    """A column of numbers, which sorts its largest first."""
    return tables.Column(title, attrs=LESSER_FIGURE if lesser else FIGURE, initial_sort_descending=True)


def sorted_and_paged(
    request: HttpRequest, table: AnyTable, per_page: int = 100, count: bool = True
) -> AnyTable:
    """The table, sorted and turned to the page that the address asks for, or else to its first.

    Pass `count=False` for rows that grow with the campaign: counting them would slow every page.
    A published table is whole, so that the reader's browser can sort and search all of it.
    """
    if is_published(request):
        table.template_name = "_published_table.html"
        return table
    # RequestConfig's own paging would let the address choose `per_page`, and so ask for every row at once.
    tables.RequestConfig(request, paginate=False).configure(table)
    paginator = Paginator if count else tables.LazyPaginator
    try:
        table.paginate(paginator, per_page, page=posted_id(request.GET.get("page", "")) or 1)
    except EmptyPage:
        table.paginate(paginator, per_page)
    return table


def listing_file(
    request: HttpRequest, campaign: Campaign, name: str, rows: Iterable[ListedRow]
) -> HttpResponse:
    """A table as it is filtered and sorted, every page of it."""
    return table_file(request, campaign, name, LISTINGS[name].rows(row.json() for row in rows))


class FilterForm(forms.Form):
    """The base of a form that narrows a table's rows."""

    def chosen(self, name: str) -> object:
        """A field's value. A form with any error filters nothing, so every value is then None."""
        return self.cleaned_data.get(name) if self.is_valid() else None

    @property
    def refuses_search(self) -> bool:
        """The page then says why, in place of any download. Its status of 400 keeps it out of the page cache."""
        return self.has_error("q")

    def typed_key(self) -> str:
        """What was typed in the search box, `q`, in the form in which names are compared."""
        return names.passing_key(str(self.chosen("q") or ""))
