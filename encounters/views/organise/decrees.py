"""Issuing and amending decrees, and changing the house rules."""

from decimal import Decimal
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.access import organiser_required
from campaign.forms import DateField, ProseField, RowField
from campaign.models import Campaign
from encounters.ledger import decrees, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.rules.values import Act, Decree, HouseRules
from encounters.views.common.change_page import Correction, correcting, reason_field
from encounters.views.common.lookups import entry_or_404


class DecreeForm(forms.Form):
    act = forms.ChoiceField(label="Decree", choices=[c for c in Entry.Act.choices if c[0] != Entry.Act.RULES])
    territory = RowField()
    master = RowField(label="To which Master", required=False)
    salted = forms.BooleanField(label="It opens salted", required=False)
    date = DateField()
    notes = ProseField(label="Reason", help_text="Players see it in the history.")

    def __init__(self, cast: Cast, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        fields: dict[str, Any] = self.fields
        fields["territory"].offer(cast.territories.values())
        fields["master"].offer(cast.masters.values(), "Nobody")

    def event(self) -> Decree:
        data = self.cleaned_data
        return Decree(
            Act(data["act"]), data["territory"].number, data["master"] and data["master"].pk, data["salted"]
        )


class RulesForm(forms.Form):
    winning_share = forms.DecimalField(
        label="Control that wins (%)",
        min_value=Decimal("50.01"),
        max_value=100,
        decimal_places=2,
        help_text="Above 50.",
    )
    staking_optional = forms.BooleanField(
        label="Staking is optional",
        required=False,
        help_text="A Master who stakes nothing has no buff and captures nothing.",
    )
    draws_salt = forms.BooleanField(label="A draw salts both stakes", required=False)
    date = DateField(
        label="From this date", help_text="Games already recorded up to that day keep their effect."
    )
    notes = ProseField(label="Reason", help_text="Players see it in the history.")

    def event(self) -> HouseRules:
        return HouseRules(*(self.cleaned_data[name] for name in HouseRules._fields))


class NewRulesForm(RulesForm):
    from_the_start = forms.BooleanField(
        label="From the start instead",
        required=False,
        help_text="Replays every game under these rules, and voids earlier changes of rules.",
    )
    field_order = [*HouseRules._fields, "date", "from_the_start"]


@organiser_required
def issue(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = DecreeForm(Cast(campaign), request.POST or None, {"date": campaign.today(), **request.GET.dict()})

    def change(book: Book) -> Entry:
        return decrees.issue(book, form.cleaned_data["date"], [form.event()], form.cleaned_data["notes"])[0]

    page = Correction(
        "Issue a decree",
        form,
        change,
        campaign.url("history"),
        "Issue it",
        template="encounters/organise/decree.html",
    )
    return page.respond(request, campaign)


@organiser_required
def house_rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    initial = state.rules_before(campaign, None)._asdict() | {"date": campaign.today()}
    form = NewRulesForm(
        request.POST or None, initial=initial | {"from_the_start": not campaign.entries.exists()}
    )

    def change(book: Book) -> Entry | None:
        data = form.cleaned_data
        if data["from_the_start"]:
            decrees.set_starting_rules(book, form.event(), data["notes"])
            return None
        return decrees.issue(book, data["date"], [form.event()], data["notes"])[0]

    def basis(book: Book) -> str:
        return f"{decrees.in_words(state.rules_before(campaign, None))}."

    return Correction("House rules", form, change, campaign.url("rules"), basis=basis).respond(
        request, campaign
    )


@organiser_required
def amend(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    entry, data = entry_or_404(campaign, Entry.Kind.DECREE, number), request.POST or None
    form: RulesForm | DecreeForm
    if entry.territory:
        chosen = {"territory": entry.territory.number, "master": entry.master and entry.master.number}
        form = DecreeForm(Cast(campaign), data, entry.values() | chosen)
    else:
        form = RulesForm(data, initial=entry.values())
    form.fields["reason"] = reason_field()
    form.fields["reason"].label = "Why it is being amended"

    def act(book: Book, entry: Entry, reason: str) -> None:
        decrees.amend(
            book, entry, form.cleaned_data["date"], form.event(), form.cleaned_data["notes"], reason
        )

    return correcting(entry, f"Amend {entry}", form, act, "Save the correction").respond(request, campaign)
