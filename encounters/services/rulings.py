"""Asking and answering the club's questions."""

from campaign import limits
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, edited
from encounters.models import Ruling

MOST_UNANSWERED = 100


def save_ruling(writer: Writer, edit: Edit) -> Outcome:
    """An edit with no `answer` among its values is a member's question."""
    rulings = writer.campaign.rulings
    if edit.pk is None and rulings.count() >= limits.RULINGS:
        raise Refusal("limit", f"A campaign can have at most {limits.RULINGS:,} rulings.")
    if "answer" not in edit.values and rulings.filter(answer="").count() >= MOST_UNANSWERED:
        raise Refusal(
            "limit", f"{MOST_UNANSWERED} questions are waiting already. Ask the organiser to answer some."
        )
    ruling = edited(writer, Ruling, edit)
    ruling.save()
    return Outcome(pk=ruling.pk, address=ruling.get_absolute_url())
