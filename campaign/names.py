"""Matching a typed name. A near miss is suggested, never accepted."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from campaign.refusal import Refusal, listed, quoted

# Only Latin, Greek and Cyrillic accents: in other scripts a mark makes another word.
ACCENTS = re.compile("[\u0300-\u036f]")
LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
APOSTROPHES = re.compile("['’‘`´ʼ]")


def words(name: str) -> list[str]:
    plain = ACCENTS.sub("", unicodedata.normalize("NFKD", APOSTROPHES.sub("", name)).casefold())
    kept = (c if unicodedata.category(c)[0] in "LNM" else " " for c in plain.translate(LETTERS))
    return "".join(kept).split()


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """The same for two spellings that differ only in case, accents, punctuation or spacing."""
    return ("".join(words(name)) or "".join(name.split()))[:400]


def split(names: str) -> list[str]:
    """The names in a `;`-separated list."""
    return [name.strip() for name in names.split(";") if name.strip()]


def nearest(typed: str, names: Iterable[str], closeness: int = 72) -> str | None:
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        typed,
        list(names),
        scorer=fuzz.WRatio,
        processor=lambda name: " ".join(words(name)),
        score_cutoff=closeness,
    )
    return found[0] if found else None


class Known(NamedTuple):
    id: int
    name: str
    aliases: Sequence[str] = ()
    titles: Sequence[str] = ()


class UnknownMaster(Refusal):
    def __init__(self, typed: str, suggestion: str | None) -> None:
        advice = f"Did you mean {suggestion}?" if suggestion else "Check the name, or add the Master."
        super().__init__("unknown-master", f"No Master is called {quoted(typed)}. {advice}")
        self.typed = typed


class Suggestions:
    """Each search reads every name, so a file full of unknown ones gets suggestions only for its first few."""

    MOST = 100

    def __init__(self, names_by_spelling: Mapping[str, str]) -> None:
        self.names = names_by_spelling
        self.given: dict[str, str | None] = {}

    def nearest(self, typed: str) -> str | None:
        if typed not in self.given and len(self.given) < self.MOST:
            self.given[typed] = self.names.get(nearest(typed, self.names) or "")
        return self.given.get(typed)


class MasterIndex:
    """Finds a Master by name, then by alias or titled name, then by whole words that fit only one."""

    def __init__(self, masters: Iterable[Known]) -> None:
        self.masters = {master.id: master for master in masters}
        self._names = {key(master.name): master.id for master in self.masters.values()}
        self._others: dict[str, set[int]] = defaultdict(set)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        self._suggestions = Suggestions(
            {name: m.name for m in self.masters.values() for name in (*m.aliases, m.name)}
        )
        self._fitted: dict[str, set[int]] = {}
        for master in self.masters.values():
            for name in (master.name, *master.aliases):
                for word in words(name):
                    self._by_word[word].add(master.id)
                for spelling in (name, *(f"{name} {title}" for title in master.titles)):
                    self._others[key(spelling)].add(master.id)

    def candidates(self, typed: str) -> set[int]:
        if (found := self._names.get(key(typed))) is not None:
            return {found}
        if typed not in self._fitted:
            self._fitted[typed] = self._others.get(key(typed)) or self._by_words(set(words(typed)))
        return self._fitted[typed]

    def mentioned_in(self, text: str) -> set[int]:
        """The Masters to whom some word of the text points alone."""
        fits = (self._by_word.get(word, ()) for word in words(text) if len(word) > 3)
        return {next(iter(found)) for found in fits if len(found) == 1}

    def find(self, typed: str) -> int:
        found = self.candidates(typed)
        if len(found) == 1:
            return next(iter(found))
        if found:
            names = listed([self.masters[id].name for id in sorted(found)], "or")
            raise Refusal("ambiguous-name", f"{quoted(typed)} could be {names}. Give more of the name.")
        raise UnknownMaster(typed, self._suggestions.nearest(typed))

    def _by_words(self, typed: set[str]) -> set[int]:
        found = set()
        for master in (
            self.masters[id] for id in {id for word in typed for id in self._by_word.get(word, ())}
        ):
            for name in (master.name, *master.aliases):
                own = set(words(name))
                # Beside a word of the name, a title counts only whole: "Queen" alone is not Nekima.
                rest = typed - own
                titled = any(rest == set(words(title)) - own for title in master.titles)
                if typed & own - {"the", "of"} and (not rest or titled):
                    found.add(master.id)
        return found
