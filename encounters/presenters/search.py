"""Searching the rulings. It is done here and not in SQL, so that both databases answer alike."""

import hashlib
import re
import threading
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import takewhile

from django.utils.safestring import SafeString

from campaign import limits, names
from campaign.models import Campaign

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
# A word in the subject outweighs any number of words elsewhere.
SUBJECT, QUESTION, ANSWER = 1000, 10, 3
# A match is weighed by how close it is, too.
SAME_WORD, SAME_BEGINNING, A_TYPO_AWAY = 3, 2, 1
MOST_WORDS = 8
# How many campaigns' indexes a process keeps.
INDEXES_KEPT = 8
RULINGS_AT_ONCE = 200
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


def stem(word: str) -> str:
    """A word as it is indexed: without case, accents, punctuation or a closing "'s"."""
    return "".join(names.words(re.sub(r"['’]s$", "", word, flags=re.IGNORECASE)))


# For the rulings' own words, which recur. Nothing that is typed in a search is remembered.
_stored_stem = lru_cache(maxsize=32768)(stem)


class Index:
    """Which rulings hold each word. It is given each ruling's number, subject, question and answer."""

    def __init__(self, rulings: Iterable[tuple[int, str, str, str]]) -> None:
        # For each word, its weight in each ruling that has it.
        self.weights: dict[str, dict[int, int]] = defaultdict(dict)
        for number, subject, question, answer in rulings:
            # Lightest first, so that a word which appears twice is left with its greater weight.
            for text, weight in ((answer, ANSWER), (question, QUESTION), (subject, SUBJECT)):
                for word in set(WORD.findall(text)):
                    self.weights[_stored_stem(word)][number] = weight
        self.vocabulary = sorted(self.weights)

    def search(self, query: str) -> tuple[list[int], set[str]]:
        """The numbers of the rulings that have most of the words, best first, and the words that matched."""
        scores, words_found = Counter[int](), Counter[int]()
        matched: set[str] = set()
        for word in _words_of(query):
            best: dict[int, int] = {}
            for spelling, closeness in self._spellings(word).items():
                matched.add(spelling)
                for number, weight in self.weights[spelling].items():
                    if weight * closeness > best.get(number, 0):
                        best[number] = weight * closeness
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
    words = [word for word in map(stem, WORD.findall(query[: limits.SEARCH])) if word]
    telling = [word for word in words if word not in FILLER]
    return (telling or words)[:MOST_WORDS]


def index_of(campaign: Campaign) -> Index:
    """The campaign's index, which is built again only when the wording of its rulings has changed."""
    return _kept_index(campaign.pk, campaign.created).current(campaign)


class KeptIndex:
    """One campaign's index, with what it was built from."""

    def __init__(self) -> None:
        self.index = Index([])
        self.digest = _digest([])
        self.pages_version: int | None = None
        # Searches that come together wait for one build.
        self.lock = threading.Lock()

    def current(self, campaign: Campaign) -> Index:
        """After a write the rulings are read and compared, so no writer need say that it changed one."""
        with self.lock:
            if self.pages_version != campaign.version.pages:
                digest = _digest(_wordings(campaign))
                if digest != self.digest:
                    self.index, self.digest = Index(_wordings(campaign)), digest
                self.pages_version = campaign.version.pages
            return self.index


@lru_cache(maxsize=INDEXES_KEPT)
def _kept_index(pk: int, created: object) -> KeptIndex:
    """The arguments are only the cache's key. `created` tells a campaign from a deleted one with the same id."""
    return KeptIndex()


def _wordings(campaign: Campaign) -> Iterator[tuple[int, str, str, str]]:
    return campaign.rulings.values_list("number", "subject", "question", "answer").iterator(RULINGS_AT_ONCE)


def _digest(wordings: Iterable[tuple[int, str, str, str]]) -> bytes:
    digest = hashlib.sha256()
    for number, subject, question, answer in wordings:
        # No stored text holds a NUL.
        digest.update(f"{number}\0{subject}\0{question}\0{answer}\0".encode())
    return digest.digest()


def highlighted(text: str, matched: set[str]) -> SafeString:
    """The text as HTML, with the words that a search matched in `<mark>`."""
    parts, end = [], 0
    for word in WORD.finditer(text) if matched else ():
        if _stored_stem(word[0]) in matched:
            parts += [escape(text[end : word.start()]), f"<mark>{escape(word[0])}</mark>"]
            end = word.end()
    return SafeString("".join([*parts, escape(text[end:])]).replace("\n", "<br>"))
