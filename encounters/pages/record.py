"""Recording an encounter."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import names
from campaign.access import organising
from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger import order, record, state, waiting
from encounters.ledger.book import Book, commit
from encounters.ledger.cast import Cast
from encounters.ledger.faults import MAY_WAIT
from encounters.ledger.record import Dated
from encounters.ledger.repeats import Repeats
from encounters.models import Entry, WaitingGame
from encounters.pages.game_forms import GameForm, LineForm, ReportForm
from encounters.pages.preview import Once, Preview, is_live, wants_saving
from encounters.reports.consequences import Snapshot
from encounters.reports.moment import Moment

USUAL_SIZE = 50


@dataclass
class Recording(Preview):
    """A preview, with the questions that only a new game raises."""

    repeats: str = ""
    earlier: Entry | None = None
    placed_earlier: bool = False
    cause: str = ""


@organising
def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    shown, once = Recording(), Once(request)
    if request.method != "POST" and "waiting" not in request.GET:
        form = _form(request, Cast(campaign), None)
    else:
        with commit(campaign, request.user) as book:
            if address := once.earlier_answer(book):
                return redirect(address)
            kept = _waiting_game(request, campaign)
            data = GameForm.values(book.cast, waiting.dated(book.cast, kept)) if kept else None
            form = _form(request, book.cast, request.POST or data)
            try:
                if form.is_valid() and (address := _attempt(request, book, form.game(), kept, shown)):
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
    return render(request, "encounters/record.html", context)


def refuse(form: Any, shown: Preview, refusal: Refusal, request: HttpRequest) -> None:
    if is_live(request):
        shown.notice = refusal.message
    else:
        refusal.field = "line" if "line" in form.fields and refusal.field != "date" else refusal.field
        show_refusal(form, refusal)


def _form(request: HttpRequest, cast: Cast, data: Any) -> ReportForm:
    by_line = "line" in request.POST or request.GET.get("by") == "line"
    initial: dict[str, Any] = {"date": cast.campaign.today()}
    if data is None and not by_line:
        initial["soulstones"] = (
            state.games(cast.campaign).values_list("soulstones", flat=True).last() or USUAL_SIZE
        )
    return (LineForm if by_line else GameForm)(cast, data, initial | request.GET.dict())


def _waiting_game(request: HttpRequest, campaign: Campaign) -> WaitingGame | None:
    pk = request.GET.get("waiting", "")
    return campaign.waiting.filter(pk=pk).first() if pk.isascii() and pk.isdigit() and len(pk) < 10 else None


def _attempt(
    request: HttpRequest, book: Book, game: Dated, kept: WaitingGame | None, shown: Recording
) -> str | None:
    """Tries the game, and keeps it if it is what was shown and confirmed. Returns where to go then."""
    repeats = Repeats(book.cast, [game])
    if same := repeats.same(game) or repeats.a_day_apart(game):
        shown.repeats = same if repeats.same(game) else f"{same}, a day apart"
    shown.warnings = list(warnings(book.cast, game))
    place = waiting.earlier_place(book.cast, game) if "earlier" in request.POST else None
    shown.placed_earlier = place is not None
    later = place or book.campaign.entries.filter(position__gte=order.day_end(game.date), void=False).exists()
    try:
        with book.trial() as trial:
            before = Snapshot.of(book.cast) if later else None
            entry = record.record(book, game, place)
            if before:
                shown.weigh(request, book, before)
            shown.tell(book, entry)
            shown.seen = shown.digest()
            if not wants_saving(request):
                return None
            if request.POST.get("seen") != shown.seen:
                shown.notice = "Nothing is stored yet. Check this receipt, then record it."
            elif shown.repeats and "rematch" not in request.POST:
                shown.notice = "Nothing is stored yet. Tick the box if this really is another game."
            else:
                if kept:
                    waiting.discard(book, kept)
                trial.keep()
                return shown.next_address(
                    request,
                    book,
                    f"{entry.get_absolute_url()}?recorded={'line' if 'line' in request.POST else 'form'}",
                )
    except Refusal as refusal:
        if same:
            refusal.message = f"This looks like {shown.repeats}, which is already recorded. {refusal.message}"
        if refusal.code not in MAY_WAIT:
            raise
        if "wait" in request.POST and wants_saving(request):
            if kept:
                waiting.discard(book, kept)
            waiting.keep(book, game)
            messages.success(request, "The game is waiting. It will be offered again as soon as it is legal.")
            return book.campaign.url("todo")
        shown.earlier = waiting.earlier_place(book.cast, game)
        shown.cause = waiting.likely_cause(book.cast, game)
        raise
    return None


def warnings(cast: Cast, game: Dated) -> list[str]:
    players = {names.key(side.player): side.player for side in (game.report.a, game.report.b)}
    found = [f"{game.report.a.player} plays both sides."] if len(players) == 1 else []
    for name in players.values():
        if not cast.player_named(name):
            near = names.nearest(name, (player.name for player in cast.players.values()))
            found.append(f"{name} is a new player." + (f" Did you mean {near}?" if near else ""))
    return found
