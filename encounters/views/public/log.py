"""The log of changes."""

from itertools import chain

import django_tables2 as tables
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.timezone import localtime

from campaign.access import page_context, reader_required
from campaign.downloads import table_file, wants_file
from campaign.models import Campaign
from encounters.models import LogLine
from encounters.views.common.tables import SortableTable, configured


class LogTable(SortableTable):
    at = tables.Column("When", order_by="pk", attrs={"cell": {"class": "day"}})
    author = tables.Column("Who")
    summary = tables.Column("What", orderable=False)

    def render_at(self, record: LogLine) -> str:
        return date_format(localtime(record.at), "j M Y, H:i")

    def render_summary(self, record: LogLine) -> str:
        return render_to_string(
            "encounters/public/_log_line.html", {"record": record, **page_context(self.request)}
        )


@reader_required
def log(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if wants_file(request):
        columns = ("at", "author", "summary", "reason", "details")
        lines = (
            [f"{localtime(at):%Y-%m-%d %H:%M}", *rest]
            for at, *rest in campaign.log.values_list(*columns).iterator()
        )
        return table_file(request, campaign, "log", chain([columns], lines))
    table = configured(request, LogTable(campaign.log.all()), per_page=50, count=False)
    return render(request, "encounters/public/log.html", {"table": table})
