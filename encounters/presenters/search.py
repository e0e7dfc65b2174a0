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
# A match is weighed by how close it is, too.
SAME_WORD, SAME_BEGINNING, A_TYPO_AWAY = 3, 2, 1
MOST_WORDS = 8
# Left out of a query, unless it has no other words.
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
    """A word as it is indexed: without case, accents, punctuation or a closing "'s"."""
    return "".join(names.words(re.sub(r"['’]s$", "", word, flags=re.IGNORECASE)))


class Index:
    """Which rulings hold each word. It is given each ruling's number, subject, question and answer."""

    def __init__(self, rulings: Iterable[tuple[int, str, str, str]]) -> None:
        # For each word, its weight in each ruling that has it.
        self.weights: dict[str, dict[int, int]] = defaultdict(dict)
        for number, subject, question, answer in rulings:
            # Lightest first, so that a word which appears twice is left with its greater weight.
            for text, weight in ((answer, ANSWER), (question, QUESTION), (subject, SUBJECT)):
                for word in set(WORD.findall(text)):
                    self.weights[stem(word)][number] = weight
        self.vocabulary = sorted(self.weights)

    def search(self, query: str) -> tuple[list[int], set[str]]:
        """The numbers of the rulings that have most of the words, best first, and the words that matched."""
        scores, words_found = Counter[int](), Counter[int]()
        matched: set[str] = set()
        for word in _words_of(query):
            best = Counter[int]()
            for spelling, closeness in self._spellings(word).items():
                matched.add(spelling)
                for number, weight in self.weights[spelling].items():
                    best[number] = max(best[number], weight * closeness)
            scores.update(best)
            words_found.update(best.keys())
        most = max(words_found.values(), default=0)
        numbers = [number for number in scores if words_found[number] == most]
        return sorted(numbers, key=lambda number: (-scores[number], number)), matched

    def _spellings(self, word: str) -> dict[str, int]:
        """The indexed words that match, each with its closeness. Typos are tried only if nothing begins so."""
        onwards = self.vocabulary[bisect_left(self.vocabulary, word) :]
        beginning_so = takewhile(lambda other: other.startswith(word), onwards)
        found = {other: SAME_WORD if other == word else SAME_BEGINNING for other in beginning_so}
        if found or len(word) < 4:
            return found
        from rapidfuzz import distance, process

        most_typos = 2 if len(word) > 8 else 1
        near = process.extract(
            word, self.vocabulary, scorer=distance.OSA.distance, score_cutoff=most_typos, limit=8
        )
        return {other: A_TYPO_AWAY for other, _, _ in near}


def _words_of(query: str) -> list[str]:
    words = [word for word in map(stem, WORD.findall(query[:200])) if word]
    telling = [word for word in words if word not in FILLER]
    return (telling or words)[:MOST_WORDS]


def index_of(campaign: Campaign) -> Index:
    """The campaign's index, which is built again only when the campaign has changed."""
    return _index(campaign.pk, campaign.created, campaign.version.pages)


@lru_cache(maxsize=4)
def _index(pk: int, *version: object) -> Index:
    """`version` is used only as part of the cache's key."""
    return Index(Campaign(pk=pk).rulings.values_list("number", "subject", "question", "answer").iterator())


def highlighted(text: str, matched: set[str]) -> SafeString:
    """The text as HTML, with the words that a search matched in `<mark>`."""
    parts, end = [], 0
    for word in WORD.finditer(text) if matched else ():
        if stem(word[0]) in matched:
            parts += [escape(text[end : word.start()]), f"<mark>{escape(word[0])}</mark>"]
            end = word.end()
    return SafeString("".join([*parts, escape(text[end:])]).replace("\n", "<br>"))
