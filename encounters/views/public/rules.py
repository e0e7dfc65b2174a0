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
    changes = receipts(Cast(campaign), state.rule_changes(campaign))
    at_first = state.rules_before(campaign, state.START)
    context = {
        "rules": changes[-1].entry.house_rules() if changes else at_first,
        "most_extra_soulstones": MOST_EXTRA_SOULSTONES,
        "districts_with_bonuses": campaign.districts.exclude(bonus="").order_by("name"),
        "at_first": in_words(at_first),
        "changes": changes,
    }
    return render(request, "encounters/public/rules.html", context)
