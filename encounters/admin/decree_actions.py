"""Granting, releasing, salting and unsalting the territories ticked in the list. Each issues decrees."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.template.response import TemplateResponse

from campaign.forms import DateField, ProseField, RowField, offer_rows, show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal, listed
from campaign.services.perform import perform
from encounters.admin.bulk_actions import action_page
from encounters.admin.confirmation import confirmation_of, what_changes
from encounters.rules.values import Act
from encounters.services.decrees import decree_territories
from territories.models import Territory


class DecreeActionForm(forms.Form):
    master = RowField(label="To which Master")
    date = DateField()
    notes = ProseField(label="Reason", help_text="Players see it in the history.")

    def __init__(self, campaign: Campaign, act: Act, data: QueryDict | None) -> None:
        super().__init__(data, initial={"date": campaign.today()})
        if act == Act.GRANT:
            offer_rows(self, "master", campaign.masters.filter(retired_on=None))
        else:
            del self.fields["master"]


def issue_decrees(
    act: Act, model_admin: admin.ModelAdmin, request: HttpRequest, ticked: QuerySet[Territory]
) -> TemplateResponse | None:
    """Asks for the date and the reason, and asks again where a later stake would lapse or nothing would change."""
    territories = list(ticked.select_related("campaign"))
    campaigns = {territory.campaign for territory in territories}
    if not campaigns:
        raise Refusal("not-found", "What you ticked has been deleted meanwhile.")
    if len(campaigns) > 1:
        raise Refusal("unreadable", "Tick territories of one campaign. The filter beside the list can help.")
    (campaign,) = campaigns
    form = DecreeActionForm(campaign, act, request.POST if "date" in request.POST else None)
    context: dict[str, object] = {
        "intro": f"{campaign}: {listed([str(each) for each in territories], most=30)}."
    }
    if form.is_valid():
        data, seen = form.cleaned_data, request.POST.get("seen", "")
        service = partial(
            decree_territories,
            territory_ids=[territory.pk for territory in territories],
            act=act,
            master_id=data["master"].pk if act == Act.GRANT else None,
            date=data["date"],
            notes=data["notes"],
        )
        try:
            outcome, kept, digest = perform(
                service,
                campaign,
                request.user,
                dry_run="preview" in request.POST,
                asks_first=lambda outcome: bool(outcome.cautions or seen) or not outcome.moves_anything,
                seen=seen,
            )
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            if kept:
                model_admin.message_user(
                    request, " ".join([*outcome.done, *what_changes(outcome), *outcome.follow_ups])
                )
                return None
            context |= {"confirmation": confirmation_of(outcome), "seen": digest}
    return action_page(
        model_admin, request, f"{act.capitalize()} by decree", form, button="Issue it", **context
    )


def _action(
    act: Act,
) -> Callable[[admin.ModelAdmin, HttpRequest, QuerySet[Territory]], TemplateResponse | None]:
    @admin.action(description=f"{act.capitalize()} the selected territories…", permissions=["decree"])
    def action(
        model_admin: admin.ModelAdmin, request: HttpRequest, ticked: QuerySet[Territory]
    ) -> TemplateResponse | None:
        return issue_decrees(act, model_admin, request, ticked)

    # The admin knows an action by its name.
    action.__name__ = act.value
    return action


ACTIONS = [_action(act) for act in (Act.GRANT, Act.RELEASE, Act.SALT, Act.UNSALT)]
