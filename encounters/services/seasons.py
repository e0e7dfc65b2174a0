"""Closing and reopening a campaign, and starting the next from it."""

from collections.abc import Mapping

from campaign.refusal import Refusal
from campaign.services.campaigns import new_campaign
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import seasons
from encounters.presenters.deals import shares_in_words
from encounters.presenters.moment import Moment
from encounters.presenters.todo import unsettled
from encounters.services.ledger_change import logged, open_book

INHERITED_SETTINGS = ("visibility", "confirmation", "kit", "phases", "own_rules")


def set_closed(writer: Writer, closed: bool) -> Outcome:
    with open_book(writer) as book:
        left_undone = unsettled(book.cast) if closed else []
        seasons.set_closed(book, closed)
    if not book.lines:
        return Outcome(done=[f"The campaign is already {'closed' if closed else 'open'}."])
    return Outcome(done=logged(book), warnings=left_undone)


def start_next_season(
    writer: Writer, values: Mapping[str, object], owner_id: int | None, carry_over: bool
) -> Outcome:
    """`values` give the new campaign's name and address. Without `carry_over`, the land is dealt again."""
    old = writer.campaign
    inherited = {name: getattr(old, name) for name in INHERITED_SETTINGS}
    new = new_campaign({**inherited, **values, "previous_id": old.pk}, owner_id)
    seasons.start_next(old, new, writer.author, carry_over)
    outcome = Outcome(done=[f"{new} is ready for its first game."], pk=new.pk, address=new.get_absolute_url())
    start = Moment.today(new)
    if not carry_over and start.cast.playing and start.board.holdings:
        outcome.done.append(shares_in_words(start.cast, start.board.holdings))
    if victor := start.victor:
        if carry_over:
            message = f"{victor} holds enough land to win, so the season would start already won. Deal the land again."
            raise Refusal("campaign-won", message, "land")
        outcome.done = [f"{new} is made."]
        outcome.warnings = [
            f"The deal gives {victor} enough land to win. Add Masters, or change the opening position."
        ]
    return outcome
