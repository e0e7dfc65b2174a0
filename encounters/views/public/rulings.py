"""The book of rulings: searching it, and each ruling's own page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import reader_required
from campaign.downloads import table_file, wants_file
from campaign.models import Campaign
from encounters.exports.listings import LISTINGS
from encounters.presenters.found_rulings import RulingSearch
from encounters.presenters.moment import Moment

PER_PAGE = 15


@reader_required
def search_rulings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    search = RulingSearch(campaign, query)
    if wants_file(request):
        return _rulings_file(request, campaign, search.numbers)
    page = Paginator(search.numbers, PER_PAGE).get_page(request.GET.get("page"))
    context = {"query": query, "found": search.found(list(page)), "page": page}
    return render(request, "encounters/public/rulings.html", context)


def _rulings_file(request: HttpRequest, campaign: Campaign, numbers: list[int]) -> HttpResponse:
    listing = LISTINGS["rulings"]
    items = {item["id"]: item for item in listing.items(Moment.today(campaign))}
    rows = listing.rows(items[number] for number in numbers if number in items)
    return table_file(request, campaign, "rulings", rows)


@reader_required
def ruling_detail(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    ruling = get_object_or_404(campaign.rulings, number=number)
    return render(request, "encounters/public/ruling.html", {"ruling": ruling})
