"""How much is on the organiser's To do page."""

from encounters.ledger import lapses
from encounters.ledger.cast import Cast


def count_things_to_do(cast: Cast) -> int:
    lapse_chains = len(lapses.chains(cast))
    waiting_games = cast.campaign.waiting.count()
    unanswered_questions = cast.campaign.rulings.filter(answer="").count()
    return lapse_chains + waiting_games + unanswered_questions
