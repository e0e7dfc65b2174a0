"""Games that are not in the ledger yet: a player reports one, the opponent answers, an organiser decides."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.models import Player
from campaign.refusal import Refusal, counted, listed
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import dropped_reports, player_reports, record, waiting
from encounters.ledger.book import Book
from encounters.ledger.record import Accepted, Dated
from encounters.models import Entry, WaitingGame
from encounters.presenters.name_warnings import warnings
from encounters.presenters.overrides import overrides
from encounters.presenters.receipts import foreseen
from encounters.presenters.waiting_games import tick_for
from encounters.services.ledger_change import open_book
from encounters.services.record import GameOutcome, IfRepeat, blame_repeat, load_waiting_game, repeat_of

UNTIED = "Your account is not tied to a player yet. Ask the campaign's owner to tie it, under People."
# The answer that none of a player's own reports is of the game that they are agreeing to.
ANOTHER_GAME = 0


@dataclass(kw_only=True)
class ReportOutcome(GameOutcome):
    """A change to one report, which may be all that was needed for it to be recorded."""

    report_id: int = 0
    # What to say in place of `done` if it is. `{}` stands for the game.
    if_recorded: str = ""

    def was_recorded_as(self, entry: Entry) -> None:
        self.done, self.address = [self.if_recorded.format(entry)], entry.get_absolute_url()


def report_game(writer: Writer, game: Dated, player_id: int | None, if_repeat: IfRepeat) -> ReportOutcome:
    """Keeps a player's report of their own game, with the receipt that it would have."""
    with open_book(writer) as book:
        reporter = _reporter(book, game, player_id)
        outcome = ReportOutcome(warnings=warnings(book.cast, game))
        # A receipt names its players, so new ones must exist while it is made. `submit` adds them for good.
        with book.trial():
            record.add_players(book, [game.report.a.player, game.report.b.player])
            outcome.repeats = _repeats(book, game, reporter)
            outcome.receipt = foreseen(book, _verdict(book, game, outcome))
            outcome.warnings += overrides(book.cast, [outcome.receipt.entry])
            outcome.void_game = repeat_of(book.cast, game).void_game
        report = player_reports.submit(book, game, reporter.pk)
    matched = " It matches your opponent's report." if report.agreed else ""
    outcome.report_id, outcome.address = report.pk, writer.campaign.url("mine")
    outcome.done = [f"Your report is in, and waits to be confirmed.{matched}"]
    outcome.if_recorded = f"It is recorded.{matched}"
    outcome.is_ready = not (outcome.repeats and if_repeat is IfRepeat.ASK)
    return outcome


def _reporter(book: Book, game: Dated, player_id: int | None) -> Player:
    player = book.cast.players.get(player_id) if player_id else None
    if player is None:
        raise Refusal("forbidden", UNTIED)
    if player not in [book.cast.player_named(side.player) for side in (game.report.a, game.report.b)]:
        message = f"You can report only your own games. Give {player} as one side's player."
        raise Refusal("forbidden", message, "a_player")
    return player


def _repeats(book: Book, game: Dated, reporter: Player) -> str:
    """Wider than for an organiser's game: two players' accounts of one game often differ in a detail."""
    if player_reports.same_as_own(book.cast, game, reporter.pk):
        return "a report of yours"
    if repeats := repeat_of(book.cast, game).called:
        return repeats
    if any(side.stake not in (None, *book.cast.territories) for side in (game.report.a, game.report.b)):
        return ""  # No row could hold it, and the rules are about to refuse it by name.
    account = WaitingGame(**record.game_values(book, game))
    if other := player_reports.lookalike(book, account):
        differences = listed(player_reports.differences(account, other))
        return f"{other} (which differs in the {differences})" if differences else str(other)
    return ""


def _verdict(book: Book, game: Dated, outcome: ReportOutcome) -> Accepted:
    """What the game would do now or, failing that, once the waiting games are recorded."""
    (alone,) = player_reports.foresee(book, [game])
    if isinstance(alone, Accepted):
        return alone
    others = [waiting.dated(book.cast, other) for other in book.campaign.waiting.all()]
    after_the_others = player_reports.foresee(book, [*others, game])[-1]
    if isinstance(after_the_others, Refusal):
        raise blame_repeat(alone, outcome.repeats)
    outcome.warnings.append("It depends on a game that is not confirmed yet, and will wait for that one.")
    return after_the_others


def answer_report(
    writer: Writer, report_id: int, player_id: int | None, dispute: str | None, same_as: int | None = None
) -> ReportOutcome:
    """The opponent agrees or, with a note, disputes it.

    One who agrees, and has a like report of their own, must say whether it is of the same game. `same_as` is then
    that report's key, which withdraws it, or `ANOTHER_GAME`.
    """
    with open_book(writer) as book:
        report = load_waiting_game(book, report_id)
        if player_id is None or report.opponent_id != player_id:
            raise Refusal("forbidden", "Only the opponent can answer a report.")
        player_reports.answer(book, report, dispute)
        withdrawn = (
            " Your own report of it is withdrawn."
            if report.agreed and _withdraw_twin(book, report, same_as)
            else ""
        )
    said = "The organiser will see your note." if report.dispute else f"You have agreed to it.{withdrawn}"
    return ReportOutcome(
        done=[said], report_id=report_id, if_recorded="Confirmed, and recorded as {}." + withdrawn
    )


def _withdraw_twin(book: Book, agreed: WaitingGame, same_as: int | None) -> bool:
    own = {rival.pk: rival for rival in player_reports.rivals(agreed, list(book.campaign.waiting.all()))}
    if own and same_as is None:
        message = (
            "You have reported a game like this one. Say whether it is the same game, and then agree again."
        )
        raise Refusal("same-game", message)
    if twin := own.get(same_as or ANOTHER_GAME):
        waiting.discard(book, twin)
    return twin is not None


def withdraw_report(writer: Writer, report_id: int, player_id: int | None) -> Outcome:
    with open_book(writer) as book:
        report = load_waiting_game(book, report_id)
        if player_id is None or report.reported_by_id != player_id:
            raise Refusal("forbidden", "Only the player who sent a report can withdraw it.")
        dropped_reports.withdraw(book, report)
    return Outcome(done=["Your report is withdrawn."])


def confirm_waiting_games(writer: Writer, ticks: Collection[str]) -> Outcome:
    """Records those that were ticked on the To do page, unless they have changed since it was drawn."""
    with open_book(writer) as book:
        ticked = [game for game in book.campaign.waiting.all() if tick_for(game) in ticks]
        recorded = player_reports.confirm(book, ticked).values()
    outcome = Outcome()
    if recorded:
        outcome.done.append(f"Recorded {listed([str(entry) for entry in recorded])}.")
    if left := len(ticks) - len(recorded):
        outcome.warnings.append(
            f"{counted(left, 'game')} could not be recorded, or changed while you were looking."
        )
    return outcome


def discard_waiting_game(writer: Writer, waiting_game_id: int, reason: str = "") -> Outcome:
    with open_book(writer) as book:
        game = load_waiting_game(book, waiting_game_id)
        dropped_reports.discard(book, game, reason)
    told = " Both players are told on My games." if game.reported_by_id else ""
    return Outcome(done=[f"The game is discarded.{told}"])
