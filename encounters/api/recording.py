"""Recording a game that a program sends, once however often it is sent."""

import datetime as dt
from typing import NamedTuple

from django.db import transaction

from campaign.digests import digest
from campaign.models import Campaign
from campaign.refusal import Refusal, quoted
from campaign.services.perform import Writer, lock, perform
from campaign.text import clean_name
from encounters.api.schemas import NewEncounter, NewSide
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.ledger.typed import read_line
from encounters.rules.report import Report, ReportedSide
from encounters.services.record import GameOutcome, IfRepeat, record_game

STATUSES = {"unauthorised": 401, "forbidden": 403, "not-found": 404, "repeat": 409, "key-reused": 409}


class Answer(NamedTuple):
    status: int
    body: dict[str, object]


def as_error(refusal: Refusal) -> Answer:
    # A form's `a_stake` is `a.stake` in the JSON.
    field = refusal.field.replace("_", ".") if refusal.field.startswith(("a_", "b_")) else refusal.field
    return Answer(
        STATUSES.get(refusal.code, 422),
        {"code": str(refusal.code), "message": refusal.message, "field": field},
    )


def record_once(campaign: Campaign, author: str, sent: NewEncounter, key: str | None) -> Answer:
    """With a key, the first answer is kept and given again, even if it was a refusal."""
    if not key:
        return _answer(campaign, author, sent)
    asked, stored_as = digest(sent.model_dump()), digest("api", key)
    with transaction.atomic():
        lock(campaign.pk)
        if earlier := campaign.submissions.filter(key=stored_as).first():
            if earlier.answer["asked"] != asked:
                raise Refusal("key-reused", "This Idempotency-Key was used with another body. Use a new key.")
            return Answer(earlier.answer["status"], earlier.answer["body"])
        answer = _answer(campaign, author, sent)
        campaign.submissions.create(key=stored_as, answer={"asked": asked, **answer._asdict()})
    return answer


def _answer(campaign: Campaign, author: str, sent: NewEncounter) -> Answer:
    def read_and_record(writer: Writer) -> GameOutcome:
        # Read under the lock, so that a `player_id` gives the name which that player has now.
        game = _game(Cast(writer.campaign, for_showing=False), sent)
        return record_game(writer, game, if_repeat=IfRepeat.WARN if sent.allow_repeat else IfRepeat.REFUSE)

    try:
        outcome = perform(read_and_record, campaign, author).outcome
    except Refusal as refusal:
        return as_error(refusal)
    assert outcome.receipt, "Only a game that is kept waiting has none, and the API never asks for that."
    told = {"receipt": outcome.receipt.text(), "warnings": [*outcome.cautions, *outcome.follow_ups]}
    return Answer(201, {**outcome.receipt.json(), **told})


def _game(cast: Cast, sent: NewEncounter) -> Dated:
    try:
        date = dt.date.fromisoformat(sent.date) if sent.date else cast.campaign.today()
    except ValueError:
        raise Refusal("unreadable", f"{quoted(sent.date)} is not a day in the calendar.", "date") from None
    if sent.a and sent.b and sent.soulstones is not None:
        a, b = _side(cast, sent.a, "a"), _side(cast, sent.b, "b")
        game = Dated(date, Report(a, b, sent.soulstones, sent.conceded or "", sent.notes))
        if sent.line and sent.line != cast.printed(game.report):
            raise Refusal("unreadable", "The line and the fields differ. Send one or the other.", "line")
        return game
    if not sent.line or sent.a or sent.b or sent.conceded:
        field = "soulstones" if sent.a and sent.b else "line"
        raise Refusal("unreadable", "Send either a line, or a, b and soulstones.", field)
    try:
        return read_line(cast, sent.line, date, sent.soulstones, sent.notes)
    except Refusal as refusal:
        refusal.field = refusal.field or "line"
        raise


def _side(cast: Cast, side: NewSide, letter: str) -> ReportedSide:
    field = f"{letter}_master"
    try:
        master = _master(cast, side)
        field = f"{letter}_player"
        player = _player(cast, side)
        field = f"{letter}_master"
        return ReportedSide(
            master or cast.glossary.master(side.master or "", player), player, side.stake, side.vp
        )
    except Refusal as refusal:
        refusal.field = field
        raise


def _master(cast: Cast, side: NewSide) -> int | None:
    """By name, by public number, or by both if they agree. None for a shared name, which the player decides."""
    index = cast.master_index
    named = (index.sharing(side.master) or [index.find(side.master)]) if side.master else []
    if named and side.master_id is None:
        return named[0] if len(named) == 1 else None
    found = next((master.pk for master in cast.masters.values() if master.number == side.master_id), None)
    if found is None or (named and found not in named):
        raise Refusal("unknown-master", "Give one Master of this campaign, by master or master_id.")
    return found


def _player(cast: Cast, side: NewSide) -> str:
    """By name, by public number, or by both if they agree."""
    name = clean_name(side.player or "", "A player's name")
    if side.player_id is not None:
        known = next((player for player in cast.players.values() if player.number == side.player_id), None)
        name = known.name if known and (not name or cast.player_named(name) == known) else ""
    if not name:
        raise Refusal("unreadable", "Give one player, by player or player_id.")
    return name
