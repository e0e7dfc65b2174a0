"""Bringing in Masters and territories, from a table or a typed list."""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponse

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.source import Source
from campaign.submitting import go_on, submit
from campaign.tabular.layout import Layout
from encounters.importers import plain_lists
from encounters.importers.services import tables as services
from encounters.views.common.import_page import Review, import_page, is_trial_run

MASTERS_EXAMPLE = (
    ("name", "faction", "aliases", "titles", "colour"),
    ("Lady Justice", "Guild", "Lady J; LJ", "Death Touched", "red"),
)
TERRITORIES_EXAMPLE = (
    ("number", "name", "district", "buff", "holder", "salted"),
    (1, "Guild Gaol", "Downtown", "You choose which table edge is yours", "Lady Justice", "no"),
)


@organiser_required
def import_masters(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    read = partial(_read, request, plain_lists.masters_in, services.import_masters, campaign.url("masters"))
    return import_page(request, "encounters/setup/import_masters.html", "masters", MASTERS_EXAMPLE, read)


@organiser_required
def import_territories(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    read = partial(
        _read, request, plain_lists.territories_in, services.import_territory_list, campaign.url("land")
    )
    return import_page(
        request, "encounters/setup/import_territories.html", "territories", TERRITORIES_EXAMPLE, read
    )


def _read(
    request: CampaignRequest,
    find_table: Callable[[Source], Layout],
    importer: Callable[[Writer, Layout], Outcome],
    then: str,
    source: Source,
    review: Review,
) -> HttpResponse | None:
    layout = find_table(source)
    review.take_table(request, layout)
    attempt = submit(
        request,
        request.campaign,
        lambda writer: importer(writer, layout),
        then,
        dry_run=is_trial_run(request),
    )
    if attempt.kept:
        return go_on(request, attempt.outcome)
    review.said = attempt.outcome.done
    review.show_rows(layout)
    return None
