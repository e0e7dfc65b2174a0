"""The game sheet. Its link is its only key, and opens nothing else."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from campaign.access import access_of, organiser_required, reader_required
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.forms import sheet_steps
from encounters.game_sheet import storage
from encounters.game_sheet.rules.fold import fold
from encounters.models import Sheet
from encounters.presenters import matchup
from encounters.presenters.moment import Moment
from encounters.rules.values import SIDES
from encounters.views.common.sheet_context import sheet_context


# Anyone who can read the campaign may do this, so there is no right for a forged request to borrow.
@csrf_exempt
@require_POST
@reader_required
def open_sheet(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    two = matchup.corners(moment, request.GET)
    try:
        if obstacle := (matchup.obstacle(moment, two) if two else "Choose two Masters first."):
            raise Refusal("impossible-step", obstacle)
        return redirect(
            storage.open_sheet(
                campaign,
                [(corner.master, corner.stake) for corner in two],
                access_of(request).role is not None,
            )
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(f"{campaign.url('card')}?{request.GET.urlencode()}")


@organiser_required
def sheet_list(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "encounters/play/sheet_list.html", {"sheets": campaign.sheets.defer("events")})


# The secret in the address already proves that the request comes from someone who was given it.
@csrf_exempt
@never_cache
def game_sheet(request: HttpRequest, secret: str) -> HttpResponse:
    since = posted_id(request.GET.get("since", ""))
    if since is not None and Sheet.objects.filter(secret=secret, counter=since).exists():
        return HttpResponse(status=204)
    sheet = get_object_or_404(Sheet.objects.select_related("campaign"), secret=secret)
    posted = request.method == "POST"
    event = _event(request)
    context: dict[str, Any] = {"sheet": sheet, "event": event}
    if event["do"] in sheet_steps.TITLES and "step" in request.GET:
        table = fold(sheet.start, sheet.events)
        figure = table.figures.get(event.get("figure", 0))
        form = sheet_steps.form_for(event["do"], table, figure, request.POST if posted else None)
        context |= {
            "form": form,
            "title": f"{sheet_steps.TITLES[event['do']]} {figure.name if figure else ''}",
        }
        posted = form.is_valid()
        event = event | form.cleaned_data if posted else event
    elif event["do"] in sheet_steps.TITLES.keys() - {"use"}:
        posted = False
    if posted:
        try:
            storage.step(sheet, posted_id(request.POST.get("seen", "")), event)
            return redirect(sheet)
        except Refusal as refusal:
            context["refusal"] = refusal.message
            sheet.refresh_from_db()
    return render(request, "encounters/play/game_sheet.html", context | sheet_context(request, sheet))


def _event(request: HttpRequest) -> dict[str, Any]:
    """From a button's address, like `?do=vp&side=a&by=1`. `step` in place of `do` asks for that step's form."""
    asked = request.GET
    event: dict[str, Any] = {"do": asked.get("step") or asked.get("do", "")}
    event |= {"side": asked["side"]} if asked.get("side") in SIDES else {}
    event |= {name: posted_id(asked[name]) for name in ("figure", "place") if name in asked}
    if event["do"] == "vp":
        event["by"] = -1 if "less" in asked else 1
    if event["do"] == "clear":
        event["status"] = asked.get("status", "")
    return event
