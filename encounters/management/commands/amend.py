from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import iso_date
from encounters.ledger import correct
from encounters.ledger.book import Book
from encounters.ledger.typed import read_line
from encounters.management.correcting import CorrectingCommand
from encounters.models import Entry


class Command(CorrectingCommand):
    help = "Replaces an encounter, and prints what changes and what lapses."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("line", help="the report as it should read")
        parser.add_argument("--date", type=iso_date, help="default: the date that it has")

    def correct(self, book: Book, entry: Entry, options: dict[str, Any]) -> None:
        game = read_line(
            book.cast, options["line"], options["date"] or entry.date, entry.soulstones, entry.notes
        )
        correct.amend(book, entry, game._replace(date=options["date"] or game.date), options["reason"])
