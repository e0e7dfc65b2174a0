"""The list of club nights, one night's page, and the calendar."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign import limits
from campaign.access import is_organiser, reader_required
from campaign.addresses import absolute
from campaign.models import Campaign
from campaign.published import PublishedRequest, is_published
from encounters.exports.calendar import calendar_of
from encounters.models import Webhook
from encounters.presenters.moment import Moment
from encounters.presenters.night_programme import Programme
from encounters.presenters.recaps import recap_of

PER_PAGE = 30


@reader_required
def night_list(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    today = campaign.today()
    nights = campaign.nights.annotate(
        table_count=Count("tables"), played=Count("tables", filter=Q(tables__entry__isnull=False))
    )
    # Nothing is to come in a closed campaign.
    coming = nights.none() if campaign.closed_on else nights.filter(date__gte=today)
    past = nights if campaign.closed_on else nights.filter(date__lt=today)
    per_page = limits.NIGHTS if is_published(request) else PER_PAGE
    page = Paginator(past.order_by("-date", "-number"), per_page).get_page(request.GET.get("page"))
    context = {
        "coming": coming.order_by("date", "number") if page.number == 1 else [],
        "page": page,
        "calendar_address": _subscription_address(request, campaign),
    }
    return render(request, "encounters/nights/list.html", context)


def _subscription_address(request: HttpRequest, campaign: Campaign) -> str:
    """Empty if no calendar could fetch it: one cannot sign in."""
    if campaign.visibility == Campaign.Visibility.MEMBERS and not is_published(request):
        return ""
    return _outside_address(request, campaign.url("nights-ics"))


def _outside_address(request: HttpRequest, path: str) -> str:
    """Empty for a published site that does not know where it is. A calendar cannot follow a relative link."""
    return "" if isinstance(request, PublishedRequest) and not request.site_url else absolute(request, path)


@reader_required
def night_page(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(campaign.nights, number=number)
    today = Moment.today(campaign)
    programme = Programme(today, night)
    context = {
        "night": night,
        "programme": programme,
        # A night that has no result yet is spared the queries.
        "recap": recap_of(campaign, night.date, today) if programme.recap else None,
        "has_discord": is_organiser(request)
        and Webhook.objects.filter(campaign=campaign).exclude(address="").exists(),
    }
    return render(request, "encounters/nights/night.html", context)


@reader_required
def calendar(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    content = calendar_of(campaign, lambda path: _outside_address(request, path))
    return HttpResponse(content, "text/calendar; charset=utf-8")
