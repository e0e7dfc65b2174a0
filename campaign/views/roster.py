"""Adding and editing Masters, factions and players."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import organiser_required
from campaign.forms import PartForm
from campaign.forms.roster import FactionForm, MasterForm, PlayerForm, UsualPlayerForm
from campaign.models import Campaign, Faction, Master, Player
from campaign.requests import CampaignRequest, posted
from campaign.services import roster, rows
from campaign.submitting import go_on, submit_form


@organiser_required
def master_list(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = MasterForm(posted(request), instance=Master(campaign=campaign))
    context = {"form": form, "rows": campaign.masters.select_related("faction", "played_by")}
    return _save(request, form, "masters") or render(request, "campaign/masters.html", context)


@organiser_required
def faction_list(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = FactionForm(posted(request), instance=Faction(campaign=campaign))
    context = {"form": form, "rows": campaign.factions.all()}
    return _save(request, form, "factions") or render(request, "campaign/factions.html", context)


@organiser_required
def player_list(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = PlayerForm(posted(request), instance=Player(campaign=campaign))
    if form.is_valid() and form.meant("name") != form.cleaned_data["name"]:
        messages.info(request, f"{form.meant('name')} is already a player, so nobody was added.")
        return redirect(campaign.url("players"))
    context = {"form": form, "rows": campaign.players.all()}
    return _save(request, form, "players") or render(request, "campaign/players.html", context)


@organiser_required
def edit_master(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    master = get_object_or_404(campaign.masters, number=number)
    form = MasterForm(posted(request), instance=master)
    context = {
        "title": f"Edit {master}",
        "form": form,
        "delete_address": campaign.url("delete-master", number),
    }
    return _save(request, form, "masters") or render(request, "campaign/edit.html", context)


@organiser_required
def usual_player(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    master = get_object_or_404(campaign.masters, number=number)
    form = UsualPlayerForm(posted(request), instance=master)
    if form.is_valid():
        service = partial(roster.set_usual_player, edit=form.edit(), player=form.meant("player_name"))
        if outcome := submit_form(request, campaign, form, service, master.get_absolute_url()):
            return go_on(request, outcome)
    return render(request, "campaign/usual_player.html", {"title": f"Who plays {master}?", "form": form})


@organiser_required
def edit_faction(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    faction = get_object_or_404(campaign.factions, pk=number)
    form = FactionForm(posted(request), instance=faction)
    context = {
        "title": f"Edit {faction}",
        "form": form,
        "delete_address": campaign.url("delete-faction", number),
    }
    return _save(request, form, "factions") or render(request, "campaign/edit.html", context)


@organiser_required
def edit_player(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    player = get_object_or_404(campaign.players, number=number)
    form = PlayerForm(posted(request), instance=player)
    context = {
        "title": f"Edit {player}",
        "form": form,
        "player": player,
        "delete_address": campaign.url("delete-player", number),
    }
    return _save(request, form, "players") or render(request, "campaign/edit_player.html", context)


def _save(request: CampaignRequest, form: PartForm, list_page: str) -> HttpResponse | None:
    """Stores a valid form and leads back to its list. None means that the form is to be shown."""
    if not form.is_valid():
        return None
    if isinstance(form, MasterForm):
        service = partial(roster.save_master, edit=form.edit(), faction=form.faction(), player=form.player())
    else:
        service = partial(rows.save_row, model=type(form.instance), edit=form.edit())
    outcome = submit_form(request, request.campaign, form, service, request.campaign.url(list_page))
    return go_on(request, outcome) if outcome else None
