"""Searching the rulings. It is done here and not in SQL, so that both databases answer alike."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import takewhile

from django.utils.safestring import SafeString

from campaign import names
from campaign.models import Campaign

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
# A word in the subject outweighs any number of words elsewhere.
SUBJECT, QUESTION, ANSWER = 1000, 10, 3
MOST_WORDS = 8
FILLER = {
    "a",
    "an",
    "the",
    "i",
    "my",
    "can",
    "do",
    "does",
    "is",
    "are",
    "if",
    "of",
    "to",
    "while",
    "when",
    "what",
}


@lru_cache(maxsize=32768)
def stem(word: str) -> str:
    return "".join(names.words(re.sub(r"['’]s$", "", word, flags=re.IGNORECASE)))


class Index:
    def __init__(self, rulings: Iterable[tuple[int, str, str, str]]) -> None:
        self.weights: dict[str, dict[int, int]] = defaultdict(dict)
        for number, *texts in rulings:
            for text, weight in zip(texts[::-1], (ANSWER, QUESTION, SUBJECT), strict=True):
                for word in set(WORD.findall(text)):
                    self.weights[stem(word)][number] = weight
        self.vocabulary = sorted(self.weights)

    def search(self, query: str) -> tuple[list[int], set[str]]:
        """The numbers of the rulings that have most of the words, best first, and the words that matched."""
        scores, hits = Counter[int](), Counter[int]()
        matched: set[str] = set()
        words = [word for word in map(stem, WORD.findall(query[:200])) if word]
        for word in ([word for word in words if word not in FILLER] or words)[:MOST_WORDS]:
            best: Counter[int] = Counter()
            for spelling, closeness in self._spellings(word).items():
                matched.add(spelling)
                for number, weight in self.weights[spelling].items():
                    best[number] = max(best[number], weight * closeness)
            scores.update(best)
            hits.update(best.keys())
        most = max(hits.values(), default=0)
        return sorted((n for n in scores if hits[n] == most), key=lambda n: (-scores[n], n)), matched

    def _spellings(self, word: str) -> dict[str, int]:
        """The word itself and those that it begins. Failing any, those within a typo of it."""
        start = bisect_left(self.vocabulary, word)
        found = {
            other: 3 if other == word else 2
            for other in takewhile(lambda o: o.startswith(word), self.vocabulary[start:])
        }
        if found or len(word) < 4:
            return found
        from rapidfuzz import distance, process

        near = process.extract(
            word, self.vocabulary, scorer=distance.OSA.distance, score_cutoff=1 + (len(word) > 8), limit=8
        )
        return {other: 1 for other, _, _ in near}


def index_of(campaign: Campaign) -> Index:
    return _index(campaign.pk, campaign.created, campaign.version.pages)


@lru_cache(maxsize=4)
def _index(pk: int, *version: object) -> Index:
    return Index(Campaign(pk=pk).rulings.values_list("number", "subject", "question", "answer").iterator())


def highlighted(text: str, matched: set[str]) -> SafeString:
    parts, end = [], 0
    for word in WORD.finditer(text) if matched else ():
        if stem(word[0]) in matched:
            parts += [escape(text[end : word.start()]), f"<mark>{escape(word[0])}</mark>"]
            end = word.end()
    return SafeString("".join([*parts, escape(text[end:])]).replace("\n", "<br>"))
