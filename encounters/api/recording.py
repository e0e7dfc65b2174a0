"""Recording a game that a program sends, once however often it is sent."""

import datetime as dt
from typing import Any

from campaign.models import Campaign
from campaign.refusal import Refusal, quoted
from campaign.text import clean_name
from encounters.api.schemas import NewEncounter, NewSide
from encounters.ledger import player_reports, record
from encounters.ledger.book import Book, commit
from encounters.ledger.cast import Cast
from encounters.ledger.repeats import Repeats
from encounters.ledger.typed import read_line
from encounters.presenters.consequences import digest
from encounters.presenters.receipts import receipt, warnings
from encounters.rules.report import Report, ReportedSide, printed

STATUSES = {"unauthorised": 401, "forbidden": 403, "not-found": 404, "repeat": 409, "key-reused": 409}


def as_error(refusal: Refusal) -> tuple[int, dict[str, Any]]:
    field = refusal.field.replace("_", ".") if refusal.field[:2] in ("a_", "b_") else refusal.field
    return STATUSES.get(refusal.code, 422), {
        "code": str(refusal.code),
        "message": refusal.message,
        "field": field,
    }


def record_once(
    campaign: Campaign, author: str, sent: NewEncounter, key: str | None
) -> tuple[int, dict[str, Any]]:
    asked, stored_as = digest(sent.model_dump()), digest("api", key)
    with commit(campaign, author) as book:
        if key and (earlier := campaign.submissions.filter(key=stored_as).first()):
            if earlier.answer["asked"] != asked:
                raise Refusal("key-reused", "This Idempotency-Key was used with another body. Use a new key.")
            return earlier.answer["status"], earlier.answer["body"]
        try:
            with book.trial() as trial:
                status, body = 201, _record(book, sent)
                trial.keep()
        except Refusal as refusal:
            status, body = as_error(refusal)
        if key:
            campaign.submissions.create(
                key=stored_as, answer={"asked": asked, "status": status, "body": body}
            )
    return status, body


def _record(book: Book, sent: NewEncounter) -> dict[str, Any]:
    game = _game(book.cast, sent)
    repeats = Repeats(book.cast, [game])
    if (same := repeats.same(game)) and not sent.allow_repeat:
        raise Refusal("repeat", f"This is the same as {same}. Send allow_repeat to record it as a rematch.")
    warned = warnings(book.cast, game)
    if near := repeats.a_day_apart(game):
        warned.append(f"This is the same as {near}, a day apart.")
    told = receipt(book.cast, record.record(book, game))
    player_reports.settle(book)
    return told.json() | {"receipt": told.text(), "warnings": warned}


def _game(cast: Cast, sent: NewEncounter) -> record.Dated:
    try:
        date = dt.date.fromisoformat(sent.date) if sent.date else cast.campaign.today()
    except ValueError:
        raise Refusal("unreadable", f"{quoted(sent.date)} is not a day in the calendar.", "date") from None
    if sent.a and sent.b and sent.soulstones is not None:
        sides = _side(cast, sent.a, "a"), _side(cast, sent.b, "b")
        game = record.Dated(date, Report(*sides, sent.soulstones, sent.conceded or "", sent.notes))
        if sent.line and sent.line != printed(game.report, cast.names):
            raise Refusal("unreadable", "The line and the fields differ. Send one or the other.", "line")
        return game
    if not sent.line or sent.a or sent.b or sent.conceded:
        raise Refusal(
            "unreadable",
            "Send either a line, or a, b and soulstones.",
            "soulstones" if sent.a and sent.b else "line",
        )
    try:
        return read_line(cast, sent.line, date, sent.soulstones, sent.notes)
    except Refusal as refusal:
        refusal.field = refusal.field or "line"
        raise


def _side(cast: Cast, side: NewSide, letter: str) -> ReportedSide:
    field = f"{letter}_master"
    try:
        named = cast.glossary.masters.find(side.master) if side.master else None
        master = (
            named
            if side.master_id is None
            else next((pk for pk, m in cast.masters.items() if m.number == side.master_id), None)
        )
        if master is None or named not in (None, master):
            raise Refusal("unknown-master", "Give one Master of this campaign, by master or master_id.")
        field = f"{letter}_player"
        player = clean_name(side.player or "", "A player's name")
        if side.player_id is not None:
            known = next((p for p in cast.players.values() if p.number == side.player_id), None)
            player = known.name if known and (not player or cast.player_named(player) == known) else ""
        if not player:
            raise Refusal("unreadable", "Give one player, by player or player_id.")
    except Refusal as refusal:
        refusal.field = field
        raise
    return ReportedSide(master, player, side.stake, side.vp)
