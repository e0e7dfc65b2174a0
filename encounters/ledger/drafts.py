"""Building the entries of judged games before the lock is taken, for `record.store` or for a preview."""

from collections.abc import Sequence

from campaign.models import Player, Version
from encounters.ledger import record
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.record import Accepted
from encounters.models import Entry


def draft(book: ReadOnlyBook, games: Sequence[Accepted]) -> list[Entry]:
    """Each game's entry, unsaved, with the number that it gets if nothing else is stored first.

    The book's cast gains a stand-in for each new player, so the book must not be used for writing afterwards.
    """
    cast = book.cast
    last = Version.objects.values_list("numbers", flat=True).get(pk=book.campaign.pk)
    for count, player in enumerate(record.new_players(book, record.players_in(games)), 1):
        # No stored player has a negative key.
        player.pk, player.number = -count, last.get(Player.page, 0) + count
        cast.players[player.pk] = cast.players_by_key[player.key] = player
    first = last.get(Entry.Kind.ENCOUNTER, 0) + 1
    return [record.unsaved(book, game, number=number) for number, game in enumerate(games, first)]
