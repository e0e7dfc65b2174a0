"""What the sortable tables share."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

import django_tables2 as tables
from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from campaign.downloads import table_file
from campaign.forms import posted_id
from campaign.models import Campaign
from encounters.exports.listings import LISTINGS

FIGURE = {"cell": {"class": "figure"}}
LESSER = {"cell": {"class": "lesser"}}
LESSER_FIGURE = {"cell": {"class": "figure lesser"}}


class SortableTable(tables.Table):
    """Sorted, paged and headed by django-tables2. Its rows are joined here, several times faster than through a template."""

    def row_class(self, record: Any) -> str:
        return ""

    def body(self) -> SafeString:
        columns = [
            (
                f"<td {c.attrs['td'].as_html()}>",
                getattr(self, f"render_{c.name}", attrgetter(c.accessor.replace("__", "."))),
            )
            for c in self.columns
        ]
        parts = []
        for record in (row.record for row in self.paginated_rows):
            cells = "".join(f"{opening}{conditional_escape(cell(record))}</td>" for opening, cell in columns)
            parts.append(f'<tr class="{self.row_class(record)}">{cells}</tr>\n')
        return SafeString("".join(parts))


def figure(title: str, lesser: bool = False, **options: Any) -> tables.Column:
    """A column of numbers, which sorts its largest first."""
    attrs = LESSER_FIGURE if lesser else FIGURE
    return tables.Column(verbose_name=title, attrs=attrs, **{"initial_sort_descending": True, **options})


def configured(request: HttpRequest, table: Any, per_page: int = 100, count: bool = True) -> Any:
    """Sorted and paged as the address asks. A history is not counted: that would grow with its length."""
    tables.RequestConfig(request, paginate=False).configure(table)
    number = posted_id(request.GET.get("page", "")) or 1
    paginator = {} if count else {"paginator_class": tables.LazyPaginator}
    try:
        return table.paginate(per_page=per_page, page=number, **paginator)
    except tables.paginators.EmptyPage:
        return table.paginate(per_page=per_page, **paginator)


def listing_file(request: HttpRequest, campaign: Campaign, name: str, rows: Iterable[Any]) -> HttpResponse:
    """A table as it is filtered and sorted, every page of it."""
    return table_file(request, campaign, name, LISTINGS[name].rows(row.json() for row in rows))


class FilterForm(forms.Form):
    def chosen(self, name: str) -> Any:
        return self.cleaned_data.get(name) if self.is_valid() else None
