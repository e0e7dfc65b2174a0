"""The opening position, set by hand or by a deal."""

import secrets
from collections.abc import Mapping

from django.http import HttpResponse

from campaign.access import organiser_required
from campaign.digests import digest
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from encounters.forms.deal import DealForm
from encounters.forms.land import OpeningForm
from encounters.ledger import land, state
from encounters.ledger.cast import Cast
from encounters.presenters import deals
from encounters.presenters.moment import Moment
from encounters.rules.deal import manner_for
from encounters.rules.values import Board, Holding
from encounters.services.land import how_the_opening_stands, set_opening
from encounters.views.common.change_page import ChangePage
from encounters.views.common.map_context import map_context


@organiser_required
def opening_position(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    """With `deal` in the address, the form is filled in with the deal that this text seeds."""
    cast, rules = Cast(campaign), state.rules_before(campaign, None)
    holdings = state.board_before(cast, state.START).holdings
    deal_form = DealForm(request.GET, manner_for(rules))
    context: dict[str, object] = {"deal_form": deal_form, "next_deal": secrets.token_hex(3), "rules": rules}
    warnings = []
    # A form that is sent holds its own position, which may no longer be the deal's.
    if "deal" in request.GET and cast.playing and request.method != "POST":
        seed, manner = int(digest(request.GET["deal"]), 16), deal_form.manner
        holdings = land.dealt(holdings, cast.playing, seed, manner, cast.neighbours)
        context |= _shown_deal(cast, holdings)
        if manner.connected and (broken := deals.broken_realms(cast, holdings)):
            warnings.append(broken)
    form, begun = OpeningForm(cast, posted(request), holdings), campaign.entries.exists()
    if not form.is_bound:
        warnings += deals.opening_warnings(cast, holdings, rules)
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
    return page.respond(request, begun=begun, warnings=warnings, **context)


def _shown_deal(cast: Cast, dealt: Mapping[int, Holding]) -> dict[str, object]:
    start = Moment.after(cast, None)
    start.board = Board(dealt)
    return {"dealing": True, "shares": deals.shares_in_words(cast, dealt), **map_context(start, linked=False)}
