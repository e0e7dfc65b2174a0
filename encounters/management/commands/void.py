from typing import Any

from encounters.ledger import correct
from encounters.ledger.book import Book
from encounters.management.correcting import CorrectingCommand
from encounters.models import Entry


class Command(CorrectingCommand):
    help = "Strikes out an encounter, and prints what changes and what lapses."

    def correct(self, book: Book, entry: Entry, options: dict[str, Any]) -> None:
        correct.void(book, entry, options["reason"])
