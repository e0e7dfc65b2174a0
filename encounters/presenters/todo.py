"""What waits for the organiser."""

from encounters.ledger import lapses
from encounters.ledger.cast import Cast


def count_things_to_do(cast: Cast) -> int:
    return (
        len(lapses.chains(cast))
        + cast.campaign.waiting.count()
        + cast.campaign.rulings.filter(answer="").count()
    )
