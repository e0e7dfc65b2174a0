"""A club's life: retiring a Master, merging, anonymising and deleting."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import organiser_required
from campaign.forms import DateField, RowField
from campaign.models import Campaign
from campaign.refusal import Refusal, listed
from encounters.ledger import land, people
from encounters.ledger.book import Book, commit
from encounters.rules.values import Act
from encounters.views.common.change_page import Correction, reason_field
from encounters.views.common.confirmation import confirm


class RetireForm(forms.Form):
    date = DateField(label="Retires on", help_text="From this date no game of theirs can be recorded.")
    land = forms.ChoiceField(
        label="Their land",
        widget=forms.RadioSelect,
        choices=[
            ("stay", "Stays theirs"),
            (Act.RELEASE, "Is released"),
            (Act.GRANT, "Goes to another Master"),
        ],
    )
    heir = RowField(label="That Master", required=False)
    reason = reason_field()


@organiser_required
def retire(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    master = get_object_or_404(campaign.masters, number=number)
    done = master.get_absolute_url()
    if master.retired_on:
        page = {
            "title": f"Bring back {master}",
            "intro": "They can play again, with the land that they hold now.",
        }
        return confirm(
            request, campaign, lambda book: people.bring_back(book, master), done, button="Bring back", **page
        )
    form: Any = RetireForm(request.POST or None, initial={"date": campaign.today(), "land": "stay"})
    form.fields["heir"].offer(campaign.masters.filter(retired_on=None).exclude(pk=master.pk), "Nobody")

    def change(book: Book) -> None:
        data = form.cleaned_data
        act = None if data["land"] == "stay" else Act(data["land"])
        people.retire(book, master, data["date"], act, data["heir"], data["reason"])

    return Correction(f"Retire {master}", form, change, done, "Retire").respond(request, campaign)


class MergeForm(forms.Form):
    into = RowField(label="Is the same person as")


@organiser_required
def merge(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    player = get_object_or_404(campaign.players, number=number)
    form: Any = MergeForm(request.POST or None)
    form.fields["into"].offer(campaign.players.exclude(pk=player.pk))
    return confirm(
        request,
        campaign,
        lambda book: people.merge(book, player, form.cleaned_data["into"]),
        campaign.url("players"),
        form=form,
        title=f"Merge {player}",
        intro="The player you choose takes over these games, and answers to this name too. It cannot be undone.",
        button="Merge",
    )


@organiser_required
def anonymise(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    player = get_object_or_404(campaign.players, number=number)
    return confirm(
        request,
        campaign,
        lambda book: people.anonymise(book, player),
        player.get_absolute_url(),
        title=f"Anonymise {player}",
        intro="Their games stay. Their name is taken out of every game, revision, note and log line. It cannot be undone.",
        button="Anonymise",
    )


def _remove(book: Book, row: Any) -> None:
    row.delete()


# The rows, how one is looked up and removed, the list to return to, and what to offer instead.
DELETABLE: dict[str, tuple[str, str, Any, str, dict[str, str]]] = {
    "master": ("masters", "number", people.remove, "masters", {"retire": "Retire them"}),
    "player": (
        "players",
        "number",
        people.remove,
        "players",
        {"anonymise": "Anonymise them", "merge": "Merge them"},
    ),
    "territory": ("territories", "number", land.remove, "land", {"edit-territory": "Rename it"}),
    "faction": ("factions", "pk", _remove, "factions", {}),
    "term": ("kit_entries", "pk", _remove, "kit", {}),
    "ruling": ("rulings", "number", _remove, "rulings", {}),
}


@organiser_required
def delete(request: HttpRequest, campaign: Campaign, kind: str, number: int) -> HttpResponse:
    rows, lookup, remove, listing, offers = DELETABLE[kind]

    def act(book: Book) -> None:
        remove(book, get_object_or_404(getattr(campaign, rows), **{lookup: number}))

    title = f"Delete {get_object_or_404(getattr(campaign, rows), **{lookup: number})}"
    try:
        with commit(campaign, request.user) as book, book.trial():
            act(book)
    except Refusal as refusal:
        links = [(text, campaign.url(name, number)) for name, text in offers.items()]
        return render(request, "notice.html", {"title": title, "message": refusal.message, "links": links})
    intro = "Nothing in the ledger depends on it. This cannot be undone."
    if kind == "term" and (granting := [str(land) for land in campaign.territories.filter(grants=number)]):
        intro = (
            f"The buffs of {listed(granting)} grant it, and will then grant nothing. This cannot be undone."
        )
    return confirm(request, campaign, act, campaign.url(listing), title=title, intro=intro, button="Delete")
