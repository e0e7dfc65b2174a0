"""A campaign's front page, its rules and its log."""

from itertools import chain

import django_tables2 as tables
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.timezone import localtime

from campaign.access import footing, is_organiser, listed_for, page_context, reading
from campaign.downloads import table_file, wants_file
from campaign.models import Campaign
from encounters.ledger import decrees, state
from encounters.ledger.cast import Cast
from encounters.models import LogLine
from encounters.pages.history import naming
from encounters.pages.map import map_context
from encounters.pages.tables import Table, configured
from encounters.pages.todo import open_items
from encounters.reports.moment import Moment
from encounters.reports.receipts import receipts
from encounters.reports.standings import standings
from encounters.reports.tenures import honours

LEADERS = 6
LATEST = 5


@reading
def overview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    rows = standings(moment)
    me = footing(request).player_id and moment.cast.players[footing(request).player_id]
    context = {
        **map_context(moment),
        "leaders": rows if campaign.closed_on else rows[:LEADERS],
        "latest": receipts(moment.cast, campaign.entries.filter(void=False).reverse()[:LATEST]),
        "honours": honours(moment) if campaign.closed_on else [],
        "sequels": listed_for(request.user).filter(previous=campaign) if campaign.closed_on else [],
        "to_answer": me
        and campaign.waiting.filter(naming(me), agreed=False, dispute="")
        .exclude(reported_by__in=[me])
        .exclude(reported_by=None)
        .count(),
        "to_do": open_items(moment.cast) if is_organiser(request) else 0,
    }
    return render(request, "encounters/overview.html", context)


@reading
def rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context = {
        "rules": state.rules_before(campaign, None),
        "at_first": decrees.in_words(state.rules_before(campaign, state.START)),
        "changes": receipts(Cast(campaign), state.rule_changes(campaign)),
    }
    return render(request, "encounters/rules.html", context)


class LogTable(Table):
    at = tables.Column("When", order_by="pk", attrs={"cell": {"class": "day"}})
    author = tables.Column("Who")
    summary = tables.Column("What", orderable=False)

    def render_at(self, record: LogLine) -> str:
        return date_format(localtime(record.at), "j M Y, H:i")

    def render_summary(self, record: LogLine) -> str:
        return render_to_string("encounters/_log_line.html", {"record": record, **page_context(self.request)})


@reading
def log(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if wants_file(request):
        columns = ("at", "author", "summary", "reason", "details")
        lines = (
            [f"{localtime(at):%Y-%m-%d %H:%M}", *rest]
            for at, *rest in campaign.log.values_list(*columns).iterator()
        )
        return table_file(request, campaign, "log", chain([columns], lines))
    table = configured(request, LogTable(campaign.log.all()), per_page=50, count=False)
    return render(request, "encounters/log.html", {"table": table})
