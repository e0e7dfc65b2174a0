"""Issuing and amending decrees, and changing the house rules."""

from dataclasses import replace

from django.http import HttpResponse

from campaign.access import organiser_required
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.requests import CampaignRequest, is_live_preview, posted
from campaign.services.perform import Writer
from campaign.submitting import own_address
from encounters.forms.decrees import DecreeForm, amending_form
from encounters.forms.house_rules import NewRulesForm
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.ledger.proclaimed import called, issued_with
from encounters.models import Entry
from encounters.presenters.moment import Moment
from encounters.presenters.rule_warnings import situation_today
from encounters.rules import advice
from encounters.rules.presets import PRESETS
from encounters.services import decrees, proclamations
from encounters.services.ledger_change import LedgerOutcome, Terms
from encounters.views.common.change_page import ChangePage, entry_change_page
from encounters.views.common.lookups import entry_or_404
from encounters.views.common.map_context import plain_map

TEMPLATE = "encounters/organise/decree.html"


@organiser_required
def issue_decree(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    """The address may fill the form in, as the links from a territory and from a notice do."""
    cast, asked = Cast(campaign), request.GET
    notice = campaign.notices.filter(number=posted_id(asked.get("notice", "")) or 0).first()
    initial = {"date": campaign.today(), "notes": notice.title if notice else "", **asked.dict()}
    initial |= {name: asked.getlist(name) for name in ("territory", "district")}
    form = DecreeForm(cast, posted(request), initial | {"notice": notice and notice.number})
    return ChangePage(
        title="Issue a decree",
        form=form,
        change=lambda writer, terms: proclamations.proclaim(writer, form.draft(), terms),
        button="Issue it",
        then=notice.get_absolute_url() if notice else campaign.url("history"),
        template=TEMPLATE,
    ).respond(request, **_picker(request, cast))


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
            rules, situation_today(Cast(campaign, for_showing=False), rules)
        ),
    )


@organiser_required
def amend_decree(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    entry = entry_or_404(campaign, Entry.Kind.DECREE, number)
    cast = Cast(campaign)
    form = amending_form(cast, posted(request), entry)

    def change(writer: Writer, terms: Terms) -> LedgerOutcome:
        if isinstance(form, DecreeForm):
            return proclamations.amend_proclamation(writer, number, form.draft(), terms)
        data = form.cleaned_data
        return decrees.amend_decree(writer, number, data["date"], form.event(), data["notes"], terms)

    page = entry_change_page(
        entry, f"Amend {called(issued_with(entry))}", form, change, "Save the correction"
    )
    if not isinstance(form, DecreeForm):
        return page.respond(request)
    # The act may lose this very decree, and its outcome's address is that of what remains.
    return replace(page, template=TEMPLATE, then=own_address).respond(request, **_picker(request, cast))


def _picker(request: CampaignRequest, cast: Cast) -> dict[str, object]:
    """A live preview replaces only itself, so it is spared the map and the list."""
    return {} if is_live_preview(request) else {"shows_land": True, "drawing": plain_map(Moment(cast))}
