"""Matching a typed name. A near miss is suggested, never accepted."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from campaign import limits
from campaign.refusal import Refusal, listed, quoted

# Only Latin, Greek and Cyrillic accents: in other scripts a mark makes another word.
ACCENTS = re.compile("[\u0300-\u036f]")
LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
APOSTROPHES = re.compile("['’‘`´ʼ]")
# Anything but a letter, a number or a space. Of these, only marks belong to a word.
SIGNS = re.compile(r"[^\w\s]|_")
# What follows a Master's name in those of their separate crews, until figures take over.
NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


def words(name: str) -> list[str]:
    """A name's words, in lower case and without accents or punctuation."""
    plain = ACCENTS.sub("", unicodedata.normalize("NFKD", APOSTROPHES.sub("", name)).casefold())
    return SIGNS.sub(_mark_or_space, plain.translate(LETTERS)).split()


def _mark_or_space(sign: re.Match[str]) -> str:
    return sign[0] if unicodedata.category(sign[0]).startswith("M") else " "


def key(name: str) -> str:
    """What names are compared by: it ignores case, accents, punctuation and spacing."""
    # Text of any length comes here. Only what could be a name is remembered, so the memory stays small.
    return _remembered_key(name) if len(name) <= limits.NAME else passing_key(name)


def passing_key(text: str) -> str:
    """Like `key`, for text that is not worth remembering, such as a search."""
    return ("".join(words(text)) or "".join(text.split()))[:400]


_remembered_key = lru_cache(maxsize=4096)(passing_key)


def sort_key(name: str) -> str:
    """What names are sorted by: it ignores case, accents and punctuation, and puts Pier 9 before Pier 17."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), " ".join(words(name)) or name)


def split(names: str) -> list[str]:
    """The names in a `;`-separated list."""
    return [name.strip() for name in names.split(";") if name.strip()]


def nearest(typed: str, names: Iterable[str], closeness: int = 72) -> str | None:
    """The name most like what was typed, if any scores `closeness` out of 100."""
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
    """A Master, with all that they may be called."""

    id: int
    name: str
    aliases: Sequence[str] = ()
    titles: Sequence[str] = ()
    # For a separate crew, the id of the Master whose name it shares.
    crew_of: int | None = None


class UnknownMaster(Refusal):
    def __init__(self, typed: str, suggestion: str | None) -> None:
        advice = f"Did you mean {suggestion}?" if suggestion else "Check the name, or add the Master."
        super().__init__("unknown-master", f"No Master is called {quoted(typed)}. {advice}")
        self.typed = typed


class Suggestions:
    """Suggests the name that a misspelling may have meant.

    Each search reads every name, so only the first `MOST` misspellings get a suggestion.
    """

    MOST = 100

    def __init__(self, names_by_spelling: Mapping[str, str]) -> None:
        self.names = names_by_spelling
        self.given: dict[str, str | None] = {}

    def nearest(self, typed: str) -> str | None:
        if typed not in self.given and len(self.given) < self.MOST:
            self.given[typed] = self.names.get(nearest(typed, self.names) or "")
        return self.given.get(typed)


class MasterIndex:
    """Finds a Master by name, then by alias or titled name, then by whole words that fit only one.

    A Master who has separate crews shares their name with those, so gets a name of their own too: "Seamus I".
    """

    def __init__(self, masters: Iterable[Known]) -> None:
        self.masters = {master.id: master for master in masters}
        self._by_name = {key(master.name): master.id for master in self.masters.values()}
        self._by_other_name: dict[str, set[int]] = defaultdict(set)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        self._suggestions = Suggestions(
            {name: master.name for master in self.masters.values() for name in (*master.aliases, master.name)}
        )
        self._remembered: dict[str, set[int]] = {}
        for master in self.masters.values():
            for name in (master.name, *master.aliases):
                for word in words(name):
                    self._by_word[word].add(master.id)
                for spelling in (name, *(f"{name} {title}" for title in master.titles)):
                    self._by_other_name[key(spelling)].add(master.id)
        # By the first's id: the first, and then each of their separate crews.
        self._crews: dict[int, list[int]] = {}
        for master in self.masters.values():
            if master.crew_of is not None and master.crew_of in self.masters:
                self._crews.setdefault(master.crew_of, [master.crew_of]).append(master.id)
        self._own_names: dict[int, str] = {}
        for first in self._crews:
            endings = chain(["I", "the first"], (f"I {number}" for number in count(2)))
            self._own_names[first] = self._unused_name(first, endings)
            self._by_name[key(self._own_names[first])] = first

    def own_name(self, master: int) -> str:
        """A name that means this Master whoever plays them."""
        return self._own_names.get(master) or self.masters[master].name

    def called(self, typed: str) -> int | None:
        """The id of a Master who has just this name or alias, if there is one."""
        return self._by_name.get(key(typed), min(self._by_other_name.get(key(typed), ()), default=None))

    def is_whole_name(self, typed: str, master: int) -> bool:
        return self._by_name.get(key(typed)) == master

    def name_for_a_crew(self, first: int) -> str:
        """A name for another crew of this Master, such as "Seamus II"."""
        return self._unused_name(first, chain(NUMERALS, map(str, count(len(NUMERALS) + 2))))

    def _unused_name(self, master: int, endings: Iterable[str]) -> str:
        name = self.masters[master].name
        choices = (f"{name[: limits.NAME - len(ending) - 1].rstrip()} {ending}" for ending in endings)
        return next(each for each in choices if self.called(each) is None)

    def sharing(self, typed: str) -> Sequence[int]:
        """The ids of the crews that share the typed name, the first's first. Empty if it is no shared name."""
        found = self.candidates(typed) if self._crews else set()
        for first in found & self._crews.keys():
            if found.issubset(self._crews[first]) and key(typed) != key(self._own_names[first]):
                return self._crews[first]
        return ()

    def could_mean(self, typed: str) -> set[int]:
        """Like `candidates`, with every crew that shares the name."""
        return set(self.sharing(typed)) or self.candidates(typed)

    def candidates(self, typed: str) -> set[int]:
        """The ids of the Masters whom the typed name could mean."""
        if (found := self._by_name.get(key(typed))) is not None:
            return {found}
        if typed not in self._remembered:
            self._remembered[typed] = self._by_other_name.get(key(typed)) or self._by_words(set(words(typed)))
        return self._remembered[typed]

    def mentioned_in(self, text: str) -> set[int]:
        """The ids of the Masters named in a text, by a word of four letters or more that fits only one.

        A separate crew counts as its first.
        """
        fits = (self._by_word.get(word, ()) for word in words(text) if len(word) > 3)
        if self._crews:
            fits = ({self.masters[pk].crew_of or pk for pk in found} for found in fits)
        return {next(iter(found)) for found in fits if len(found) == 1}

    def find(self, typed: str) -> int:
        """The id of the one Master whom the typed name means. Refuses if there are none, or several."""
        found = self.candidates(typed)
        if len(found) == 1:
            return next(iter(found))
        if found:
            names = listed([self.own_name(pk) for pk in sorted(found)], "or")
            raise Refusal("ambiguous-name", f"{quoted(typed)} could be {names}. Give more of the name.")
        raise UnknownMaster(typed, self._suggestions.nearest(typed))

    def _by_words(self, typed: set[str]) -> set[int]:
        sharing_a_word = {pk for word in typed for pk in self._by_word.get(word, ())}
        return {pk for pk in sharing_a_word if _words_fit(typed, self.masters[pk])}


def _words_fit(typed: set[str], master: Known) -> bool:
    """Whether the typed words are part of a Master's name or alias, with or without one whole title.

    A title is not enough by itself: "Queen" alone is not Nekima.
    """
    for name in (master.name, *master.aliases):
        name_words = set(words(name))
        if not typed & (name_words - {"the", "of"}):
            continue
        rest = typed - name_words
        if not rest or any(rest == set(words(title)) - name_words for title in master.titles):
            return True
    return False
