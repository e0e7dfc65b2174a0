"""The rulings that a search found, with the words that matched marked."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaign.models import Campaign
from encounters.presenters.search import highlighted, index_of


class FoundRuling(NamedTuple):
    url: str
    subject: SafeString
    question: SafeString
    answer: SafeString


class RulingSearch:
    """One search of a campaign's rulings. An empty query finds them all."""

    def __init__(self, campaign: Campaign, query: str) -> None:
        self.campaign = campaign
        # The rulings' numbers, best first, and the words that matched.
        self.numbers: list[int]
        self.words: set[str]
        if query:
            self.numbers, self.words = index_of(campaign).search(query)
        else:
            self.numbers, self.words = list(campaign.rulings.values_list("number", flat=True)), set()

    def found(self, numbers: Sequence[int]) -> list[FoundRuling]:
        """One page of the rulings, in the order of `numbers`."""
        rulings = {ruling.number: ruling for ruling in self.campaign.rulings.filter(number__in=numbers)}
        return [
            FoundRuling(
                self.campaign.url("ruling", ruling.number),
                highlighted(ruling.subject, self.words),
                highlighted(ruling.question, self.words),
                highlighted(ruling.answer, self.words),
            )
            for number in numbers
            if (ruling := rulings.get(number))
        ]
