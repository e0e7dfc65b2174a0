"""A day's decrees, with those that did the same to several territories told as one."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from encounters.models import Entry
from encounters.presenters.receipts import Receipt
from encounters.presenters.sentence import Sentence


class LikeDecrees(NamedTuple):
    """Decrees that follow one another, and differ only in their territory."""

    decrees: list[Receipt]

    @property
    def first(self) -> Entry:
        return self.decrees[0].entry

    @property
    def sentence(self) -> Sentence:
        if len(self.decrees) == 1:
            return self.decrees[0].headline
        cast, entry = self.decrees[0].cast, self.first
        land = [
            cast.territory(decree.entry.territory_id) for decree in self.decrees if decree.entry.territory_id
        ]
        held = "held by {1}" if entry.master_id else "unclaimed"
        templates = {
            "grant": "{0} are granted to {1}.",
            "release": "{0} are released, and lie unclaimed.",
            "salt": "{0} are salted by decree.",
            "unsalt": "{0} are unsalted by decree.",
            "open": "{0} open, " + held + (" and salted." if entry.salted else "."),
        }
        return Sentence(templates[entry.act], Sentence.listing(land), cast.masters.get(entry.master_id))


def grouped(decrees: Sequence[Receipt]) -> list[LikeDecrees]:
    return [LikeDecrees(list(alike)) for _, alike in groupby(decrees, _all_but_the_territory)]


def _all_but_the_territory(decree: Receipt) -> object:
    entry = decree.entry
    return (entry.act, entry.master_id, entry.salted, entry.notes) if entry.territory_id else entry.pk
