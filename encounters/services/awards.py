"""Giving awards, and keeping a closed campaign's honours ready."""

from campaign import limits
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, edited
from encounters.models import Award
from encounters.presenters.honours import keep_figures


def save_award(writer: Writer, edit: Edit) -> Outcome:
    """A closed campaign takes them too, since that is when most are given."""
    if edit.pk is None and writer.campaign.awards.count() >= limits.AWARDS:
        raise Refusal("limit", f"A campaign can have at most {limits.AWARDS} awards.")
    award = edited(writer, Award, edit)
    if edit.pk is None and writer.campaign.awards.filter(**edit.values).exists():
        # Back, and then Add again, sends the same words under a new key.
        raise Refusal(
            "already-posted", "This award is already in the list, so it was not added again.", "title"
        )
    award.save()
    return Outcome(done=[f"{award} is saved."], pk=award.pk)


def keep_final_figures(writer: Writer, **signal: object) -> None:
    """Listens to `after_change`."""
    keep_figures(writer.campaign)
