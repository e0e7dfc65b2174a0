"""Bringing in Masters and territories, from a table or a typed list."""

from functools import partial

from django.http import HttpResponse

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest
from campaign.source import Source
from encounters.importers import plain_lists
from encounters.importers.services import tables as services
from encounters.views.common.import_page import Review, import_page
from encounters.views.common.table_review import review_rows

MASTERS_EXAMPLE = (
    ("name", "faction", "aliases", "titles", "colour", "played_by"),
    ("Lady Justice", "Guild", "Lady J; LJ", "Death Touched", "red", "Priya"),
)
TERRITORIES_EXAMPLE = (
    ("number", "name", "district", "buff", "holder", "salted"),
    (1, "Guild Gaol", "Downtown", "You choose which table edge is yours", "Lady Justice", "no"),
)


@organiser_required
def import_masters(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    def read(source: Source, review: Review) -> HttpResponse | None:
        layout = plain_lists.masters_in(source, campaign)
        review.take_table(request, layout)
        prepare = partial(services.prepare_masters, layout=layout)
        return review_rows(request, review, prepare, campaign.url("masters"))

    return import_page(request, "encounters/setup/import_masters.html", "masters", MASTERS_EXAMPLE, read)


@organiser_required
def import_territories(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    def read(source: Source, review: Review) -> HttpResponse | None:
        layout = plain_lists.territories_in(source, campaign)
        review.take_table(request, layout)
        prepare = partial(services.prepare_territories, layout=layout)
        return review_rows(request, review, prepare, campaign.url("land"))

    return import_page(
        request, "encounters/setup/import_territories.html", "territories", TERRITORIES_EXAMPLE, read
    )
