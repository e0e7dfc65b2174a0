"""Recording an encounter or, for a player, reporting one."""

from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import is_organiser, member_required
from campaign.forms import posted_id
from campaign.models import Campaign, Player
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, only_previews, posted
from campaign.services.perform import Service
from campaign.submitting import go_on, submit
from encounters.forms.games import GameForm, LineForm, ReportForm
from encounters.forms.pickers import USUAL_SIZE, size_of_night
from encounters.ledger import state, waiting
from encounters.ledger.cast import Cast
from encounters.models import WaitingGame
from encounters.presenters.matchup import NO_STAKE
from encounters.presenters.moment import Moment
from encounters.presenters.offers import stake_in
from encounters.presenters.who_plays import WhoPlays
from encounters.rules.values import SIDES
from encounters.services import player_reports, record
from encounters.services.record import CouldWait, GameOutcome, IfRepeat
from encounters.views.common.preview import Preview, next_address, posted_terms, tell_next_step


@dataclass
class GamePreview(Preview):
    """A preview, with the offers that only a new game gets."""

    could_wait: CouldWait | None = None

    @property
    def void_game(self) -> int | None:
        """The number of a void game that reads the same."""
        if self.could_wait:
            return self.could_wait.void_game
        return self.outcome.void_game if isinstance(self.outcome, GameOutcome) else None


@member_required
def record_game(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    waiting_game = None
    if waiting_id := _waiting_game_id(request):
        waiting_game = campaign.waiting.filter(pk=waiting_id).first()
        if not waiting_game and request.method != "POST":
            messages.info(request, "That game has already been dealt with.")
            return redirect(campaign.url("todo"))
    form = _form(request, Cast(campaign, for_showing=False), waiting_game)
    # A waiting game and a finished sheet both arrive filled in.
    preview = GamePreview(request, loads_at_once=bool(waiting_game) or "a_vp" in request.GET)
    if form.is_valid():
        try:
            if response := _submit(request, form, preview):
                return response
        except Refusal as refusal:
            preview.could_wait = refusal if isinstance(refusal, CouldWait) else None
            preview.refuse(form, refusal)
    context = {
        "form": form,
        "preview": preview,
        "moment": Moment(form.cast),
        "waiting_game": waiting_game,
        "by_line": isinstance(form, LineForm),
    }
    return render(request, "encounters/play/record.html", context)


def _waiting_game_id(request: CampaignRequest) -> int | None:
    """The waiting game that an organiser has opened from To do."""
    return posted_id(request.GET.get("waiting", "")) if is_organiser(request) else None


def _form(request: CampaignRequest, cast: Cast, waiting_game: WaitingGame | None) -> ReportForm:
    initial: dict[str, object] = {"date": cast.campaign.today()}
    if "line" in request.POST or request.GET.get("by") == "line":
        return LineForm(cast, posted(request), {**initial, **request.GET.dict()})
    if request.method == "POST":
        return GameForm(cast, request.POST, {})
    if waiting_game:
        return GameForm(cast, None, GameForm.values(cast, waiting.dated(cast, waiting_game)))
    initial["soulstones"] = (
        size_of_night(cast.campaign, cast.campaign.today())
        or state.games(cast.campaign).values_list("soulstones", flat=True).last()
        or USUAL_SIZE
    )
    initial |= request.GET.dict()
    for letter in SIDES:
        stake = stake_in(initial, f"{letter}_stake")
        initial[f"{letter}_stake"] = "" if stake == NO_STAKE else stake
    if request.access.player_id and not is_organiser(request):
        _put_in_reporter(cast, cast.players[request.access.player_id], initial)
    return GameForm(cast, None, initial)


def _put_in_reporter(cast: Cast, reporter: Player, initial: dict[str, object]) -> None:
    """A player reports their own game. They take the side that has their Master, or else the first that is free."""
    if reporter in [cast.player_named(str(initial.get(f"{letter}_player", ""))) for letter in SIDES]:
        return
    own = [str(master.number) for master, player in WhoPlays(cast).players.items() if player == reporter]
    free = [letter for letter in SIDES if not initial.get(f"{letter}_player")]
    if sides := [letter for letter in free if initial.get(f"{letter}_master") in own] or free:
        initial[f"{sides[0]}_player"] = reporter.name


def _service(request: CampaignRequest, form: ReportForm) -> Service[GameOutcome]:
    game = form.game()
    if_repeat = IfRepeat.WARN if "rematch" in request.POST else IfRepeat.ASK
    if not is_organiser(request):
        return partial(
            player_reports.report_game,
            game=game,
            player_id=request.access.player_id,
            if_repeat=if_repeat,
        )
    # A game that is kept waiting makes its players too, and shows no receipt first.
    may_wait = "wait" in request.POST and not only_previews(request) and not form.name_questions.are_open
    return partial(
        record.record_game,
        game=game,
        terms=posted_terms(request, form),
        if_repeat=if_repeat,
        place_earlier="earlier" in request.POST and "wait" not in request.POST,
        wait_if_illegal=may_wait,
        waiting_game_id=_waiting_game_id(request),
    )


def _submit(request: CampaignRequest, form: ReportForm, preview: GamePreview) -> HttpResponse | None:
    """Stores the game if its receipt is the one that was shown, and otherwise fills in the preview."""
    campaign = request.campaign

    def destination(outcome: GameOutcome) -> str:
        if not is_organiser(request):
            return outcome.address
        if not outcome.receipt:
            return campaign.url("todo")
        # The game's page offers "Record another" in the way that this one was entered.
        way = "line" if isinstance(form, LineForm) else "form"
        return next_address(campaign, outcome, f"{outcome.address}?recorded={way}")

    outcome, kept, preview.seen = submit(
        request,
        campaign,
        _service(request, form),
        destination,
        asks_first=lambda outcome: bool(outcome.receipt),
    )
    if kept:
        if is_organiser(request) and outcome.receipt:
            outcome.done = []  # The game's own page says that it is recorded.
        tell_next_step(request, outcome)
        return go_on(request, outcome, previewed=True)
    preview.outcome = outcome
    preview.other_day = outcome.receipt is not None and outcome.receipt.entry.date != campaign.today()
    if only_previews(request):
        return None
    if request.POST.get("seen") != preview.seen:
        preview.notice = "Nothing is stored yet. Check this receipt, then press the button again."
    else:
        preview.notice = "Nothing is stored yet. Tick the box if this really is another game."
    return None
