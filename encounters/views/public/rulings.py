"""The book of rulings: searching it, and each ruling's own page."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign import limits
from campaign.access import reader_required
from campaign.downloads import table_file, wants_file
from campaign.forms import SearchField
from campaign.models import Campaign
from campaign.published import is_published
from encounters.exports.listings import ruling_rows
from encounters.presenters.found_rulings import RulingSearch
from encounters.presenters.search import ANSWER, FILLER, QUESTION, SUBJECT

PER_PAGE = 15
# For the published page, where a script does the searching.
SEARCH_TERMS = {
    "filler": sorted(FILLER),
    "weights": {"subject": SUBJECT, "question": QUESTION, "answer": ANSWER},
}


class SearchForm(forms.Form):
    q = SearchField("Search")


@reader_required
def search_rulings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = SearchForm(request.GET)
    context: dict[str, object] = {"search": form["q"], "query": request.GET.get("q", "").strip()}
    if form.is_valid():
        search = RulingSearch(campaign, form.cleaned_data["q"])
        if wants_file(request):
            return table_file(request, campaign, "rulings", ruling_rows(campaign, search.numbers))
        per_page = limits.RULINGS if is_published(request) else PER_PAGE
        page = Paginator(search.numbers, per_page).get_page(request.GET.get("page"))
        context |= {"found": search.found(list(page)), "page": page, "search_terms": SEARCH_TERMS}
    return render(request, "encounters/public/rulings.html", context, status=400 if form.errors else 200)


@reader_required
def ruling_detail(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    ruling = get_object_or_404(campaign.rulings, number=number)
    return render(request, "encounters/public/ruling.html", {"ruling": ruling})
