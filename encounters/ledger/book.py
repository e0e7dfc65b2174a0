"""Opening the ledger for writing: one transaction, with the campaign locked."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from campaign.models import Campaign, Version
from campaign.refusal import Refusal
from campaign.text import UNSTORABLE, clean_text
from encounters.ledger.cast import Cast
from encounters.models import LogLine, Post


class ReadOnlyBook:
    """The ledger, open for judging what a game would do. It takes no lock, and nothing can be written through it."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.cast = Cast(campaign, for_showing=False)

    def require_open(self) -> None:
        if self.campaign.closed_on:
            raise Refusal(
                "campaign-closed", f"{self.campaign} is closed. An organiser can reopen it to change it."
            )


class Book(ReadOnlyBook):
    """The ledger, open for writing. `commit` hands one out."""

    def __init__(self, campaign: Campaign, author: str, version: int) -> None:
        super().__init__(campaign)
        self.author = author
        # The ledger's counter as it stood when the lock was taken.
        self.version = version
        # The log lines written through this book so far.
        self.lines: list[LogLine] = []

    def log(self, action: str, summary: str, reason: str = "", **more: object) -> LogLine:
        """Adds a line to the campaign's log. `more` gives its other columns."""
        reason = clean_text(reason, "A reason")
        # It may quote the name of a file, which can hold any character.
        summary = UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", summary)
        line = self.campaign.log.create(
            author=self.author, action=action, summary=summary, reason=reason, **more
        )
        self.lines.append(line)
        return line

    @contextmanager
    def trial(self) -> Iterator["Trial"]:
        """A block whose writes are rolled back at its end, unless it calls `keep` on the trial."""
        trial = Trial()
        lines_before = len(self.lines)
        stored = False
        try:
            with transaction.atomic():
                yield trial
                transaction.set_rollback(not trial.kept)
            stored = trial.kept
        finally:
            if not stored:
                del self.lines[lines_before:]
                self.cast = Cast(self.campaign, for_showing=False)


class Trial:
    """What `Book.trial` hands to its block."""

    kept = False

    def keep(self) -> None:
        self.kept = True


@contextmanager
def commit(campaign: Campaign, author: object) -> Iterator[Book]:
    """Locks the campaign and opens its ledger. Everything written in the block is stored together, or not at all."""
    with transaction.atomic():
        Version.wait_for_writers(campaign.pk)
        # Read after the lock: the writer before this one may have closed the campaign.
        current = Campaign.objects.values_list("version__ledger", "closed_on", "webhook__address")
        version, campaign.closed_on, webhook = current.get(pk=campaign.pk)
        book = Book(campaign, str(author), version)
        yield book
        if book.lines:
            Version.objects.filter(pk=campaign.pk).update(ledger=F("ledger") + 1, pages=F("pages") + 1)
        # The address is empty while posting has stopped, and the news then waits for a new one.
        if webhook is not None:
            news = [line for line in book.lines if line.action not in LogLine.NOT_NEWS]
            Post.objects.bulk_create(Post(webhook_id=campaign.pk, line=line) for line in news)
