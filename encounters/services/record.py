"""Recording one game, whichever door it comes in by."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from campaign.digests import digest
from campaign.refusal import Refusal
from campaign.services.perform import Writer
from encounters.ledger import order, record, waiting
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.ledger.faults import MAY_WAIT, RETIRED
from encounters.ledger.record import Dated
from encounters.ledger.repeats import Repeats
from encounters.models import Entry, WaitingGame
from encounters.presenters.consequences import Snapshot
from encounters.presenters.moment import Moment
from encounters.presenters.name_warnings import warnings
from encounters.presenters.overrides import overrides
from encounters.presenters.receipts import Receipt
from encounters.presenters.victory import victory
from encounters.services.ledger_change import (
    NO_TERMS,
    LedgerOutcome,
    Terms,
    logged,
    open_book,
    settle_new_lapses,
)


class IfRepeat(Enum):
    """What to do with a game that looks like one which is already in."""

    WARN = auto()
    # It can be previewed, but not kept.
    ASK = auto()
    # A repeat on the same day is refused. One a day apart is recorded, with a warning.
    REFUSE = auto()


class Repeat(NamedTuple):
    """What a game looks like a repeat of. Both are empty if it is like no other."""

    # A game that counts, such as "game 3, a day apart".
    called: str = ""
    # Failing that, the number of a void one. Entering that again is no mistake, but restoring it is simpler.
    void_game: int | None = None


@dataclass(kw_only=True)
class GameOutcome(LedgerOutcome):
    """A new game's. It has no receipt if the game was only kept waiting."""

    # What it looks like a repeat of, such as "game 3, a day apart".
    repeats: str = ""
    # The number of a void game that it is the same as.
    void_game: int | None = None
    placed_earlier: bool = False
    # The opponent's objection to the report that it settles.
    dispute: str = ""

    @property
    def cautions(self) -> list[str]:
        repeated = [repeat_warning(self.repeats)] if self.repeats else []
        if self.void_game:
            repeated.append(
                f"This is the same as game {self.void_game}, which is void and could be restored."
            )
        return [*repeated, *super().cautions]

    def digest(self) -> str:
        """Without the ledger's version, so that two organisers can enter a night's results side by side."""
        return digest(self.digest_of_preview(), self.dispute)


class CouldWait(Refusal):
    """A game that is illegal only because of who holds what, which a game not yet recorded may explain."""

    def __init__(self, refusal: Refusal, earlier: Entry | None, cause: str, void_game: int | None) -> None:
        super().__init__(refusal.code, refusal.message, refusal.field)
        # The entry of its day just before which it would be legal.
        self.earlier = earlier
        self.cause = cause
        self.void_game = void_game


def record_game(
    writer: Writer,
    game: Dated,
    terms: Terms = NO_TERMS,
    *,
    if_repeat: IfRepeat = IfRepeat.WARN,
    place_earlier: bool = False,
    wait_if_illegal: bool = False,
    waiting_game_id: int | None = None,
) -> GameOutcome:
    """Puts a game last on its day or, with `place_earlier`, at the last place on that day where it is legal.

    `waiting_game_id` names a waiting game that this one takes the place of.
    """
    with open_book(writer) as book:
        replaced = load_waiting_game(book, waiting_game_id) if waiting_game_id else None
        repeat = repeat_of(book.cast, game, if_repeat)
        outcome = GameOutcome(
            repeats=repeat.called, void_game=repeat.void_game, warnings=warnings(book.cast, game)
        )
        try:
            _record(book, game, terms, place_earlier, outcome)
        except Refusal as refusal:
            # The last game of a Master who retired that same day can go before the retirement.
            has_a_way_in = refusal.code in MAY_WAIT or (
                refusal.code == RETIRED and waiting.earlier_place(book.cast, game)
            )
            if outcome.repeats or not has_a_way_in:
                raise blame_repeat(refusal, outcome.repeats) from None
            if not wait_if_illegal:
                earlier, cause = waiting.earlier_place(book.cast, game), waiting.likely_cause(book.cast, game)
                raise CouldWait(refusal, earlier, cause, repeat.void_game) from None
            waiting.keep(book, game, **_carried_over(book, replaced, game))
            outcome.done = ["The game is waiting. It will be offered again as soon as it is legal."]
        if replaced:
            outcome.dispute = replaced.dispute
            waiting.discard(book, replaced)
    outcome.is_ready = not (outcome.repeats and if_repeat is IfRepeat.ASK)
    return outcome


def _carried_over(book: Book, replaced: WaitingGame | None, game: Dated) -> dict[str, object]:
    """A report that goes on waiting keeps its dispute. It stays its player's unless the organiser has changed it."""
    if replaced is None:
        return {}
    kept: dict[str, object] = {"dispute": replaced.dispute, "sent_again": replaced.sent_again}
    if waiting.dated(book.cast, replaced) == game:
        kept |= {"reported_by_id": replaced.reported_by_id, "agreed": replaced.agreed}
    return kept


def _record(book: Book, game: Dated, terms: Terms, place_earlier: bool, outcome: GameOutcome) -> None:
    place = waiting.earlier_place(book.cast, game) if place_earlier else None
    before = Snapshot.of(book.cast) if place or _has_later_entries(book, game) else None
    entry, effects = record.record_with_effects(book, game, place, terms.reason)
    if before:
        outcome.decisions = settle_new_lapses(book, before, terms)
        outcome.warnings += overrides(book.cast, [entry])
    won = victory(Moment(book.cast)) if effects.changes else None
    outcome.receipt = Receipt(
        book.cast, entry, effects, won.master if won and won.entry_id == entry.pk else None
    )
    if before:
        outcome.compare_with(book, before)
    outcome.placed_earlier = place is not None
    outcome.done, outcome.pk, outcome.address = logged(book), entry.pk, entry.get_absolute_url()


def _has_later_entries(book: Book, game: Dated) -> bool:
    if game.date >= book.campaign.today():
        return False  # No entry is dated in the future, so the commonest case needs no query.
    return book.campaign.entries.live().filter(position__gte=order.day_end(game.date)).exists()


def load_waiting_game(book: Book, waiting_game_id: int) -> WaitingGame:
    game = book.campaign.waiting.filter(pk=waiting_game_id).first()
    if game is None:
        raise Refusal(
            "not-found", "That report has just been recorded, withdrawn or discarded. Nothing was stored."
        )
    return game


def repeat_of(cast: Cast, game: Dated, if_repeat: IfRepeat = IfRepeat.WARN, amending: int = 0) -> Repeat:
    """Finds a recorded game with the same Masters, stakes and score, within a day. `amending` is one to pass over."""
    repeats = Repeats(cast, [game], amending=amending)
    void_game = repeats.void_twin(game)
    if if_repeat is IfRepeat.REFUSE and (same := repeats.same(game)):
        restore = "Restore that game, or send" if void_game else "Send"
        raise Refusal("repeat", f"{repeat_warning(same)} {restore} allow_repeat to record it as a rematch.")
    if same := repeats.counting(game):
        return Repeat(same)
    if near := repeats.counting(game, days_apart=1):
        return Repeat(f"{near}, a day apart")
    return Repeat(void_game=void_game)


def repeat_warning(repeats: str) -> str:
    return f"This is the same as {repeats}."


def blame_repeat(refusal: Refusal, repeats: str) -> Refusal:
    """A repeat is the likeliest reason why the rules refuse a game, so that is said first."""
    if not repeats:
        return refusal
    return Refusal(
        refusal.code, f"This looks like {repeats}, which is already in. {refusal.message}", refusal.field
    )
