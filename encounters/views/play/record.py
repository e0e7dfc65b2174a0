"""Recording an encounter."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import access_of, is_organiser, member_required
from campaign.forms import posted_id
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.forms.games import GameForm, LineForm, ReportForm
from encounters.ledger import order, player_reports, record, state, waiting
from encounters.ledger.book import Book, commit
from encounters.ledger.cast import Cast
from encounters.ledger.faults import MAY_WAIT
from encounters.ledger.record import Dated
from encounters.ledger.repeats import Repeats
from encounters.models import WaitingGame
from encounters.presenters.consequences import Snapshot
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import Receipt, warnings
from encounters.views.common.preview import Once, Recording, refuse, wants_saving
from encounters.views.play.player_reports import attempt

USUAL_SIZE = 50


@member_required
def record_game(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    shown, once = Recording(), Once(request)
    # A finished sheet and a waiting game come filled in, and so are previewed at once.
    filled = request.GET if "a_vp" in request.GET else None
    if request.method != "POST" and "waiting" not in request.GET and not filled:
        form = _form(request, Cast(campaign), None)
    else:
        with commit(campaign, request.user) as book:
            if address := once.earlier_answer(book):
                return redirect(address)
            kept = _waiting_game(request, campaign)
            data = GameForm.values(book.cast, waiting.dated(book.cast, kept)) if kept else filled
            form = _form(request, book.cast, request.POST or data)
            try:
                if form.is_valid() and (address := _weigh(request, book, form.game(), kept, shown)):
                    return redirect(once.remember(book, address))
            except Refusal as refusal:
                refuse(form, shown, refusal, request)
            form.cast = book.cast
    context = {
        "form": form,
        "preview": shown,
        "key": once.key,
        "moment": Moment(form.cast),
        "by_line": isinstance(form, LineForm),
    }
    return render(request, "encounters/play/record.html", context)


def _form(request: HttpRequest, cast: Cast, data: Any) -> ReportForm:
    by_line = "line" in request.POST or request.GET.get("by") == "line"
    initial: dict[str, Any] = {"date": cast.campaign.today()}
    if data is None and not by_line:
        if not is_organiser(request):
            initial["a_player"] = cast.players.get(access_of(request).player_id, "")
        initial["soulstones"] = (
            state.games(cast.campaign).values_list("soulstones", flat=True).last() or USUAL_SIZE
        )
    return (LineForm if by_line else GameForm)(cast, data, initial | request.GET.dict())


def _waiting_game(request: HttpRequest, campaign: Campaign) -> WaitingGame | None:
    pk = posted_id(request.GET.get("waiting", ""))
    return campaign.waiting.filter(pk=pk).first() if pk and is_organiser(request) else None


def _weigh(
    request: HttpRequest, book: Book, game: Dated, kept: WaitingGame | None, shown: Recording
) -> str | None:
    repeats = Repeats(book.cast, [game])
    near = repeats.a_day_apart(game)
    shown.repeats = repeats.same(game) or (f"{near}, a day apart" if near else "")
    shown.warnings = warnings(book.cast, game)
    if is_organiser(request):
        return _attempt(request, book, game, kept, shown)
    return attempt(request, book, game, shown)


def _attempt(
    request: HttpRequest, book: Book, game: Dated, kept: WaitingGame | None, shown: Recording
) -> str | None:
    """Tries the game, and keeps it if it is what was shown and confirmed. Returns where to go then."""
    place = waiting.earlier_place(book.cast, game) if "earlier" in request.POST else None
    shown.placed_earlier = place is not None
    other_day = game.date != book.campaign.today()
    later = place or (
        other_day
        and book.campaign.entries.filter(position__gte=order.day_end(game.date), void=False).exists()
    )
    try:
        with book.trial() as trial:
            before = Snapshot.of(book.cast) if later else None
            entry, effects = record.record_with_effects(book, game, place)
            if before:
                shown.weigh(request, book, before)
            shown.receipt, shown.other_day = Receipt(book.cast, entry, effects), other_day
            shown.seen = shown.digest()
            if wants_saving(request) and shown.is_confirmed(request):
                if kept:
                    waiting.discard(book, kept)
                player_reports.settle(book)
                trial.keep()
                return shown.next_address(
                    request,
                    book,
                    f"{entry.get_absolute_url()}?recorded={'line' if 'line' in request.POST else 'form'}",
                )
    except Refusal as refusal:
        shown.refused(refusal)
        if refusal.code not in MAY_WAIT or shown.repeats:
            raise
        if "wait" in request.POST and wants_saving(request):
            waiting.keep(book, game)
            if kept:
                waiting.discard(book, kept)
            messages.success(request, "The game is waiting. It will be offered again as soon as it is legal.")
            return book.campaign.url("todo")
        shown.earlier = waiting.earlier_place(book.cast, game)
        shown.cause = waiting.likely_cause(book.cast, game)
        raise
    return None
