"""Closing and reopening a campaign, and starting the next from it."""

from collections.abc import Mapping

from campaign.services.campaigns import new_campaign
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import seasons
from encounters.services.ledger_change import logged, open_book

INHERITED_SETTINGS = ("visibility", "confirmation", "kit", "phases")


def set_closed(writer: Writer, closed: bool) -> Outcome:
    with open_book(writer) as book:
        seasons.set_closed(book, closed)
        return Outcome(done=logged(book) or [f"The campaign is already {'closed' if closed else 'open'}."])


def start_next_season(
    writer: Writer, values: Mapping[str, object], owner_id: int | None, carry_over: bool
) -> Outcome:
    """`values` give the new campaign's name and address. Without `carry_over`, the land is dealt again."""
    old = writer.campaign
    inherited = {name: getattr(old, name) for name in INHERITED_SETTINGS}
    new = new_campaign({**inherited, **values, "previous_id": old.pk}, owner_id)
    seasons.start_next(old, new, writer.author, carry_over)
    return Outcome(done=[f"{new} is ready for its first game."], pk=new.pk, address=new.get_absolute_url())
