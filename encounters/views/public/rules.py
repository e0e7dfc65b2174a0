"""How this campaign plays."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.models import Campaign
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.presenters.receipts import receipts
from encounters.rules.settings import in_words
from encounters.rules.staking import MOST_EXTRA_SOULSTONES


@reader_required
def rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context = {
        "rules": state.rules_before(campaign, None),
        "most_extra_soulstones": MOST_EXTRA_SOULSTONES,
        "at_first": in_words(state.rules_before(campaign, state.START)),
        "changes": receipts(Cast(campaign), state.rule_changes(campaign)),
    }
    return render(request, "encounters/public/rules.html", context)
