"""The opening position, set by hand or by a random deal."""

import secrets

from django.http import HttpResponse

from campaign.access import organiser_required
from campaign.digests import digest
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from encounters.forms.land import OpeningForm
from encounters.ledger import land, state
from encounters.ledger.cast import Cast
from encounters.services.land import how_the_opening_stands, set_opening
from encounters.views.common.change_page import ChangePage


@organiser_required
def opening_position(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    """With `deal` in the address, the form is filled in with the deal that this text seeds."""
    cast = Cast(campaign)
    holdings = state.board_before(cast, state.START).holdings
    active = [master.pk for master in cast.masters.values() if not master.retired_on]
    dealing = "deal" in request.GET and bool(active)
    if dealing:
        holdings = land.dealt(holdings, active, seed=int(digest(request.GET["deal"]), 16))
    form, begun = OpeningForm(cast, posted(request), holdings), campaign.entries.exists()
    page = ChangePage(
        title="Opening position",
        form=form,
        change=lambda writer, terms: set_opening(writer, form.holdings, terms),
        stands=how_the_opening_stands(cast, holdings),
        needs_preview=begun,
        button="Save the position",
        then=campaign.url("overview" if begun else "share"),
        template="encounters/setup/opening.html",
    )
    unclaimed = sum(holding.holder is None for holding in holdings.values())
    return page.respond(
        request, begun=begun, dealing=dealing, next_deal=secrets.token_hex(3), unclaimed=unclaimed
    )
