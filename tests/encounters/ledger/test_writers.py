import random

import pytest

from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger import record, state
from encounters.ledger.book import commit
from encounters.rules.report import Report, ReportedSide
from tests.support.club import GAME_1, MARCH_1, MARCH_8, Club
from tests.support.threads import together


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_eight_writers_lose_nothing():
    club = Club({n: (["Ramos", "von Schill", "Lilith", "Pandora"][n % 4], False) for n in range(1, 61)})

    def write(seed):
        chance, campaign, numbers = random.Random(seed), Campaign.objects.get(), []
        for _ in range(12):
            with commit(campaign, seed) as book:
                date = chance.choice([MARCH_1, MARCH_8])
                board = state.board_before(book.cast, record.order.day_end(date))
                pair = chance.sample([pk for pk in book.cast.masters if board.land_of(pk)], 2)
                sides = [
                    ReportedSide(pk, f"P{seed}", chance.choice(board.land_of(pk)), chance.randrange(3))
                    for pk in pair
                ]
                numbers.append(record.record(book, record.Dated(date, Report(*sides, 50))).number)
        return numbers

    assert sorted(number for numbers in together(write) for number in numbers) == list(range(1, 97))
    assert (club.games(), len(club.holdings())) == (96, 60)


@pytest.mark.django_db(transaction=True)
def test_of_eight_claims_on_one_stake_one_wins():
    club = Club()

    def claim(_):
        try:
            return club.play(GAME_1).number
        except Refusal as refusal:
            return refusal.code

    assert sorted(together(claim), key=str) == [1] + ["stake-not-held"] * 7
    club.holds("Ramos 9 35; Lilith 12")
