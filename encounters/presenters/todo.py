"""How much is on the organiser's To do page."""

from campaign.refusal import counted
from encounters.ledger import lapses
from encounters.ledger.cast import Cast
from encounters.models import Webhook
from encounters.presenters.countdown import is_due_to_close


def count_things_to_do(cast: Cast) -> int:
    unanswered_questions = cast.campaign.rulings.filter(answer="").count()
    troubled_webhooks = 1 if Webhook.in_trouble(cast.campaign) else 0
    if cast.campaign.closed_on:
        return unanswered_questions + troubled_webhooks  # Nothing else can be settled until it is reopened.
    in_the_ledger = len(lapses.chains(cast)) + cast.campaign.waiting.count()
    closing = 1 if is_due_to_close(cast.campaign) else 0
    return in_the_ledger + closing + unanswered_questions + troubled_webhooks


def unsettled(cast: Cast) -> list[str]:
    """Warnings of what closing the campaign leaves undone."""
    warnings = []
    if waiting := cast.campaign.waiting.count():
        warnings.append(f"The final standings leave out {counted(waiting, 'waiting game')}.")
    if chains := len(lapses.chains(cast)):
        warnings.append(f"Closing leaves {counted(chains, 'chain')} of lapsed stakes unsettled.")
    return warnings
