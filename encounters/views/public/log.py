"""The log of changes."""

from collections.abc import Iterator, Sequence

import django_tables2 as tables
from django.db.models import Exists, OrderBy, OuterRef, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.timezone import localtime

from campaign.access import reader_required
from campaign.downloads import table_file, wants_file
from campaign.models import Campaign
from encounters.models import ImportTrace, LogLine
from encounters.views.common.tables import DAY, SortableTable, sorted_and_paged

FILE_COLUMNS = ("at", "author", "summary", "reason", "details")


class LogTable(SortableTable):
    at = tables.DateTimeColumn("j M Y, H:i", verbose_name="When", order_by="pk", attrs=DAY)
    author = tables.Column("Who")
    summary = tables.TemplateColumn(
        template_name="encounters/public/_log_line.html", verbose_name="What", orderable=False
    )

    def order_author(self, lines: QuerySet[LogLine], is_descending: bool) -> tuple[QuerySet[LogLine], bool]:
        return lines.order_by(OrderBy(Lower("author"), descending=is_descending), "-pk"), True


@reader_required
def log(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if wants_file(request):
        return table_file(request, campaign, "log", _file_rows(campaign))
    lines = campaign.log.annotate(is_traced=Exists(ImportTrace.objects.filter(line=OuterRef("pk"))))
    table = sorted_and_paged(request, LogTable(lines), per_page=50, count=False)
    return render(request, "encounters/public/log.html", {"table": table})


def _file_rows(campaign: Campaign) -> Iterator[Sequence[str]]:
    yield FILE_COLUMNS
    for at, *texts in campaign.log.values_list(*FILE_COLUMNS).iterator():
        yield [f"{localtime(at):%Y-%m-%d %H:%M}", *texts]
