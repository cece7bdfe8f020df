"""Fuzzy matching of names: typos, short forms, and words in another order."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

_MOST_OFFERS = 5
_SHORTEST_FORM = 3
_LETTERS_FOR_ONE_TYPO, _LETTERS_FOR_TWO = 4, 10
_LETTERS_FOR_TWO_IN_A_WORD = 7
_APOSTROPHES = re.compile("(?<=\\w)['‘’`´](?=\\w)")
_JOINED_LETTER = re.compile(r"(?<=[a-z]{2})(?=[A-Z]$)")
_FILLER = frozenset({"the", "and"})
# What people add to a name on purpose, to tell it from its neighbour.
_MARK = re.compile(
    r"\d+|[a-z]|ii|iii|iv|vi|vii|viii|ix|jn?r|sn?r|junior|senior|mrs?|ms|miss|st|nd|rd|th"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|north|south|east|west"
)


@dataclass(frozen=True, slots=True)
class _NormalisedName:
    """A name without its case, accents or punctuation. Names whose `marks` differ are not alike."""

    marks: tuple[str, ...]
    words: tuple[str, ...]

    @property
    def letters(self) -> str:
        return "".join(self.words)

    @property
    def in_any_order(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.marks, tuple(sorted(self.words))


def _normalise(name: str) -> _NormalisedName:
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    spaced = _JOINED_LETTER.sub(" ", _APOSTROPHES.sub("", bare.strip())).casefold()
    words = [word for word in re.findall(r"[^\W\d_]+|\d+", spaced) if word not in _FILLER]
    marks = tuple(word for word in words if _MARK.fullmatch(word))
    return _NormalisedName(marks, tuple(word for word in words if word not in marks))


class Lookalikes:
    """Names, filed by their marks so that a search compares only those that could match."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: defaultdict[tuple[str, ...], dict[str, list[str]]] = defaultdict(dict)
        self._reordered: defaultdict[object, list[str]] = defaultdict(list)
        for name in names:
            normalised = _normalise(name)
            self._names[normalised.marks].setdefault(normalised.letters, []).append(name)
            self._reordered[normalised.in_any_order].append(name)
        self._spellings = {marks: sorted(names) for marks, names in self._names.items()}

    def of(self, name: str) -> list[str]:
        """Return the few names most like this one, the likeliest first."""
        normalised = _normalise(name)
        if not (normalised.words or normalised.marks):
            return []
        spellings = self._spellings.get(normalised.marks, [])
        alike = [*_typos(normalised.letters, spellings), *_short_forms(normalised, spellings)]
        found = self._reordered.get(normalised.in_any_order, [])[:_MOST_OFFERS]
        for letters in alike:
            others = self._names[normalised.marks][letters][:_MOST_OFFERS]
            found += [o for o in others if not _is_a_relative(normalised, _normalise(o))]
        return list(dict.fromkeys(found))[: _MOST_OFFERS + 1]  # one may be the name itself


def _is_a_relative(one: _NormalisedName, other: _NormalisedName) -> bool:
    """Return whether one word differs by more than a typo, as in Cat Carlyon and Dot Carlyon.

    A long surname in common is no evidence that two short first names are the same.
    """
    if len(one.words) != len(other.words) or one.letters == other.letters:
        return False
    for word, rival in zip(one.words, other.words, strict=True):
        if word.startswith(rival) or rival.startswith(word) or sorted(word) == sorted(rival):
            continue
        typos, length = OSA.distance(word, rival), max(len(word), len(rival))
        if length < (_LETTERS_FOR_TWO_IN_A_WORD if typos > 1 else _LETTERS_FOR_ONE_TYPO):
            return True
    return False


def _typos(letters: str, spellings: list[str]) -> list[str]:
    close = process.extract(
        letters, spellings, scorer=OSA.distance, score_cutoff=2, limit=2 * _MOST_OFFERS
    )
    needed = (0, _LETTERS_FOR_ONE_TYPO, _LETTERS_FOR_TWO)
    return [s for s, typos, _ in close if max(len(s), len(letters)) >= needed[int(typos)]]


def _short_forms(normalised: _NormalisedName, spellings: list[str]) -> list[str]:
    """Find abbreviations: Jun for Juniper, if nothing else starts so, and Crown for Crown Inn."""
    letters = normalised.letters
    longer = [
        s for s in _next_spellings(letters, spellings) if s.startswith(letters) and s != letters
    ]
    stems = ("".join(normalised.words[:count]) for count in range(len(normalised.words) - 1, 0, -1))
    shorter = [stem for stem in stems if _next_spellings(stem, spellings)[:1] == [stem]]
    fuller = longer if len(longer) == 1 and len(letters) >= _SHORTEST_FORM else []
    return fuller + [stem for stem in shorter if len(stem) >= _SHORTEST_FORM]


def _next_spellings(letters: str, spellings: list[str]) -> list[str]:
    """Return the next three spellings in alphabetical order, starting at `letters`."""
    start = bisect_left(spellings, letters)
    return spellings[start : start + 3]
