"""Issuing and amending decrees, and changing the house rules."""

from django.http import HttpResponse

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.services.perform import Writer
from encounters.forms.decrees import DecreeForm, amending_form
from encounters.forms.house_rules import NewRulesForm
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.rule_warnings import setting_of
from encounters.rules import advice
from encounters.rules.presets import PRESETS
from encounters.services import decrees
from encounters.services.ledger_change import LedgerOutcome, Terms
from encounters.views.common.change_page import ChangePage, entry_change_page
from encounters.views.common.lookups import entry_or_404


@organiser_required
def issue_decree(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = DecreeForm(Cast(campaign), posted(request), {"date": campaign.today(), **request.GET.dict()})

    def change(writer: Writer, terms: Terms) -> LedgerOutcome:
        data = form.cleaned_data
        return decrees.issue_decree(writer, data["date"], form.event(), data["notes"], terms)

    return ChangePage(
        title="Issue a decree",
        form=form,
        change=change,
        button="Issue it",
        then=campaign.url("history"),
        template="encounters/organise/decree.html",
    ).respond(request)


@organiser_required
def change_house_rules(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    rules, chosen = state.rules_before(campaign, None), PRESETS.get(request.GET.get("preset", ""))
    initial = (chosen.rules if chosen else rules)._asdict()
    initial |= {"date": campaign.today(), "from_the_start": not campaign.entries.exists()}
    form = NewRulesForm(posted(request), initial=initial)

    def change(writer: Writer, terms: Terms) -> LedgerOutcome:
        data = form.cleaned_data
        date = None if data["from_the_start"] else data["date"]
        return decrees.change_settings(writer, date, form.settings(), data["notes"], terms)

    return ChangePage(
        title="House rules",
        form=form,
        change=change,
        stands=decrees.how_the_rules_stand(campaign),
        then=campaign.url("rules"),
        template="encounters/organise/house_rules.html",
    ).respond(
        request,
        presets=PRESETS.values(),
        chosen=chosen,
        standing_warnings=lambda: advice.warnings(
            rules, setting_of(Cast(campaign, for_showing=False), rules)
        ),
    )


@organiser_required
def amend_decree(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    entry = entry_or_404(campaign, Entry.Kind.DECREE, number)
    form = amending_form(Cast(campaign), posted(request), entry)

    def change(writer: Writer, terms: Terms) -> LedgerOutcome:
        data = form.cleaned_data
        return decrees.amend_decree(writer, number, data["date"], form.event(), data["notes"], terms)

    return entry_change_page(entry, f"Amend {entry}", form, change, button="Save the correction").respond(
        request
    )
