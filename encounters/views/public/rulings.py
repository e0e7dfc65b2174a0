"""The book of rulings: searching it, asking, answering and importing."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import reader_required
from campaign.downloads import table_file, wants_file
from campaign.models import Campaign
from encounters.exports.listings import LISTINGS
from encounters.presenters.moment import Moment
from encounters.presenters.search import highlighted, index_of

PER_PAGE = 15


@reader_required
def search_rulings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    numbers, matched = (
        index_of(campaign).search(query)
        if query
        else (list(campaign.rulings.values_list("number", flat=True)), set())
    )
    if wants_file(request):
        items = {item["id"]: item for item in LISTINGS["rulings"].items(Moment.today(campaign))}
        return table_file(
            request, campaign, "rulings", LISTINGS["rulings"].rows(items[n] for n in numbers if n in items)
        )
    page = Paginator(numbers, PER_PAGE).get_page(request.GET.get("page"))
    rows = {
        row[0]: row[1:]
        for row in campaign.rulings.filter(number__in=list(page)).values_list(
            "number", "subject", "question", "answer"
        )
    }
    found = [
        (campaign.url("ruling", n), *(highlighted(text, matched) for text in rows[n]))
        for n in page
        if n in rows
    ]
    return render(request, "encounters/public/rulings.html", {"query": query, "found": found, "shown": page})


@reader_required
def ruling_detail(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    return render(
        request,
        "encounters/public/ruling.html",
        {"ruling": get_object_or_404(campaign.rulings, number=number)},
    )
