"""The game sheet. Its link is its only key, and opens nothing else."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from campaign.access import organiser_required, reader_required
from campaign.digests import digest
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, SiteRequest, posted
from campaign.submitting import own_address, submit
from encounters.forms.name_questions import NameQuestions
from encounters.forms.sheet_steps import STEP_FORMS, FinishForm, StepForm
from encounters.game_sheet import storage
from encounters.game_sheet.rules.start import sides_of
from encounters.ledger.cast import Cast
from encounters.models import Sheet
from encounters.presenters.offers import stake_in
from encounters.presenters.who_plays import WhoPlays
from encounters.rules.values import SIDES
from encounters.services import game_sheet as sheets
from encounters.views.common.sheet_context import may_see_campaign, sheet_context

CHOICES = ("a_master", "a_player", "a_stake", "b_master", "b_player", "b_stake")


# Anyone who can read the campaign may do this, so there is no right for a forged request to borrow.
@csrf_exempt
@require_POST
@reader_required
def open_sheet(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    sent = {**request.GET.dict(), **request.POST.dict()}
    chosen = {
        name: str(stake_in(sent, name) if name.endswith("_stake") else sent[name])
        for name in CHOICES
        if name in sent
    }
    service = partial(
        sheets.open_sheet,
        chosen=chosen,
        for_a_member=request.access.role is not None,
        must_choose="must_choose" in request.GET,
    )
    try:
        attempt = submit(request, campaign, service, own_address, if_repeated="")
        if attempt.kept:
            return redirect(attempt.outcome.address)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(f"{campaign.url('card')}?{urlencode(chosen)}")


@organiser_required
def sheet_list(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "encounters/play/sheet_list.html", {"sheets": campaign.sheets.defer("events")})


# The secret in the address already proves that the request comes from someone who was given it.
@csrf_exempt
@never_cache
def game_sheet(request: SiteRequest, secret: str) -> HttpResponse:
    """Shows the sheet or one step's form, and takes the step that is posted to it."""
    since = posted_id(request.GET.get("since", ""))
    if since is not None and Sheet.objects.filter(secret=secret, counter=since).exists():
        return HttpResponse(status=204)  # The page that is polling is up to date.
    sheet = get_object_or_404(Sheet.objects.select_related("campaign"), secret=secret)
    event = _event(request.GET)
    form = _step_form(request, sheet, event)
    context: dict[str, object] = {"form": form, "title": form.title} if form else {}
    if request.method == "POST" and (form.is_valid() if form else _needs_no_form(event)):
        service = partial(
            sheets.take_step,
            sheet_id=sheet.pk,
            counter=posted_id(request.POST.get("seen", "")),
            phone=digest(phone) if (phone := request.POST.get("phone")) else "",
            event=event | form.cleaned_data if form else event,
        )
        try:
            # htmx sends these taps, but they are no previews. The sheet itself shows whether one counted.
            return redirect(
                submit(request, None, service, own_address, dry_run=False, if_repeated="").outcome.address
            )
        except Refusal as refusal:
            context["refusal"] = refusal.message
            sheet = get_object_or_404(Sheet.objects.select_related("campaign"), pk=sheet.pk)
    return render(request, "encounters/play/game_sheet.html", context | sheet_context(request, sheet))


def _event(query: QueryDict) -> dict[str, object]:
    """From a button's address, like `?do=vp&side=a`. `step` in place of `do` asks for that step's form."""
    step = query.get("step") or query.get("do", "")
    event: dict[str, object] = {"do": step}
    if query.get("side") in SIDES:
        event["side"] = query["side"]
    event |= {name: posted_id(query.get(name, "")) for name in ("figure", "place") if name in query}
    if step == "vp":
        event["by"] = -1 if "less" in query else 1
    if step == "clear":
        event["status"] = query.get("status", "")
    return event


def _step_form(request: HttpRequest, sheet: Sheet, event: dict[str, object]) -> StepForm | None:
    if not (form_class := STEP_FORMS.get(request.GET.get("step", ""))):
        return None
    table, number = storage.table_of(sheet), event.get("figure")
    form = form_class(posted(request), table, table.figures.get(number) if isinstance(number, int) else None)
    if isinstance(form, FinishForm):
        cast = Cast(sheet.campaign, for_showing=False)
        form.initial = _expected_players(cast, sheet)
        # The question names other players, so it waits for the record form if the link is all that its reader has.
        if may_see_campaign(request, sheet.campaign):
            form.name_questions = NameQuestions(cast, form.data)
    return form


def _expected_players(cast: Cast, sheet: Sheet) -> dict[str, str]:
    """Those that the sheet was opened for, or else each Master's own, as the finish form's fields."""
    by_number = {player.number: player for player in cast.players.values()}
    own = {master.number: player for master, player in WhoPlays(cast).players.items()}
    return {
        f"{letter}_player": player.name
        for letter, side in sides_of(sheet.start).items()
        if (player := by_number.get(side.get("player", 0)) or own.get(side["master"]))
    }


def _needs_no_form(event: dict[str, object]) -> bool:
    """Using a buff has a form only when the buff must be given a figure."""
    return event["do"] == "use" or event["do"] not in STEP_FORMS
