"""Each game that is not recorded yet: what it would do, and what stands in its way."""

from typing import NamedTuple

from campaign.refusal import Refusal, listed
from encounters.ledger import pending, waiting
from encounters.ledger.book import Book
from encounters.ledger.record import Accepted
from encounters.models import WaitingGame
from encounters.reports.receipts import Receipt, foreseen


class Queued(NamedTuple):
    game: WaitingGame
    line: str
    receipt: Receipt | None
    # Why it cannot be recorded as things stand.
    obstacle: str
    waits_for_another: bool
    disagreement: str

    @property
    def is_ready(self) -> bool:
        return bool(self.receipt) and not (self.game.dispute or self.disagreement)


def queue(book: Book) -> list[Queued]:
    cast = book.cast
    games = list(book.campaign.waiting.select_related("reported_by"))
    if not games or book.campaign.closed_on:
        return []
    repeats = {game.pk: pending.repeated(cast, game) for game in games}
    # Of two reports of one game, only the first is played out with the rest.
    together = [g for n, g in enumerate(games) if not repeats[g.pk] and not pending.rivals(g, games[:n])]
    verdicts = dict(
        zip(together, pending.foresee(book, [waiting.dated(cast, game) for game in together]), strict=True)
    )
    found = []
    for game in games:
        alone = pending.foresee(book, [waiting.dated(cast, game)])[0]
        verdict = verdicts.get(game, alone)
        if repeats[game.pk]:
            verdict = Refusal("repeat", f"It repeats {repeats[game.pk]}, which is already recorded.")
        disagreement = " ".join(
            f"{rival.reported_by}'s report differs in the {listed(pending.differences(game, rival))}: {cast.line(rival)}."
            for rival in ([] if game.agreed else pending.rivals(game, games))
        )
        if isinstance(verdict, Accepted):
            found.append(
                Queued(
                    game,
                    cast.line(game),
                    foreseen(book, verdict),
                    "",
                    isinstance(alone, Refusal),
                    disagreement,
                )
            )
        else:
            found.append(Queued(game, cast.line(game), None, verdict.message, False, disagreement))
    return found
