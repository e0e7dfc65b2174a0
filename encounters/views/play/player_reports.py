"""A player's side of things: reporting a game, answering a report, and their own page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import access_of, member_required
from campaign.models import Campaign
from campaign.refusal import Refusal, listed
from encounters.ledger import player_reports, record, state, waiting
from encounters.ledger.book import Book, commit
from encounters.ledger.record import Accepted, Dated
from encounters.models import WaitingGame
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import foreseen
from encounters.presenters.standings import holdings
from encounters.presenters.waiting_games import waiting_statuses
from encounters.rules.control import Totals
from encounters.views.common.preview import Recording, wants_saving

UNTIED = "Your account is not tied to a player yet. Ask the campaign's owner to tie it, under People."


def attempt(request: HttpRequest, book: Book, game: Dated, shown: Recording) -> str | None:
    """Keeps the report if it is what was shown and confirmed. Returns where to go then."""
    me = book.cast.players.get(access_of(request).player_id)
    if not me:
        raise Refusal("forbidden", UNTIED)
    if me not in [book.cast.player_named(side.player) for side in (game.report.a, game.report.b)]:
        raise Refusal(
            "forbidden", f"You can report only your own games. Give {me} as one side's player.", "a_player"
        )
    if player_reports.same_as_own(book.cast, game, me.pk):
        shown.repeats = "a report of yours"
    with book.trial():
        record.add_players(book, [game.report.a.player, game.report.b.player])
        account = WaitingGame(**record.game_values(book, game))
        if not shown.repeats and (other := player_reports.lookalike(book, account)):
            differs = listed(player_reports.differences(account, other))
            shown.repeats = f"{other}{f' (which differs in the {differs})' if differs else ''}"
        verdict = player_reports.foresee(book, [game])[0]
        if isinstance(verdict, Refusal):
            others = [waiting.dated(book.cast, other) for other in book.campaign.waiting.all()]
            if not isinstance(later := player_reports.foresee(book, [*others, game])[-1], Accepted):
                raise shown.refused(verdict)
            verdict = later
            shown.warnings.append(
                "It depends on a game that is not confirmed yet, and will wait for that one."
            )
        shown.receipt, shown.other_day = foreseen(book, verdict), game.date != book.campaign.today()
        shown.seen = shown.digest()
        if not (wants_saving(request) and shown.is_confirmed(request)):
            return None
    report = player_reports.submit(book, game, me.pk)
    entry = player_reports.settle(book).get(report.pk)
    matched = " It matches your opponent's report." if report.agreed else ""
    messages.success(
        request,
        f"It is recorded.{matched}" if entry else f"Your report is in, and waits to be confirmed.{matched}",
    )
    return entry.get_absolute_url() if entry else book.campaign.url("mine")


@member_required
def mine(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    with commit(campaign, request.user) as book:
        me = book.cast.players.get(access_of(request).player_id)
        queued = waiting_statuses(book, me.pk) if me else []
    if not me:
        return render(request, "encounters/play/my_games.html", {"untied": UNTIED})
    moment, games = Moment.today(campaign), state.games(campaign)
    played = {
        pk
        for side in "ab"
        for pk in games.filter(**{f"{side}_player": me})
        .order_by()
        .values_list(f"{side}_master", flat=True)
        .distinct()
    }
    held = holdings(moment)
    context = {
        "me": me,
        "queued": queued,
        "record": state.totals_in(games.involving(me), "player").get(me.pk, Totals()),
        "realms": [
            (m, [row for row in held if row.holder == m])
            for pk, m in moment.cast.masters.items()
            if pk in played
        ],
    }
    return render(request, "encounters/play/my_games.html", context)


@require_POST
@member_required
def answer(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    me = access_of(request).player_id
    try:
        with commit(campaign, request.user) as book:
            report = campaign.waiting.filter(pk=number).first()
            if not (report and me):
                raise Refusal("not-found", "That report has already been dealt with.")
            if "withdraw" in request.POST and report.reported_by_id == me:
                waiting.discard(book, report)
                said = "Your report is withdrawn."
            elif player_reports.opponent_of(report) == me:
                player_reports.answer(
                    book, report, request.POST.get("note", "") if "dispute" in request.POST else None
                )
                said = "The organiser will see your note." if report.dispute else "You have agreed to it."
            else:
                raise Refusal("forbidden", "Only the opponent can answer a report.")
            entry = player_reports.settle(book).get(number)
        messages.success(request, f"Confirmed, and recorded as {entry}." if entry else said)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(campaign.url("mine"))
