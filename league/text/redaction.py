"""Finds people's names in free text, however they were capitalised, accented or spaced."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

# A word keeps the apostrophe of O'Neil, and leaves that of a possessive. A comma is a word.
_WORD = re.compile(r"[^\W_]+(?:['’`´](?![sS]\b)[^\W_]+)*|,")
_WITHIN_A_NAME = re.compile(r"[\s.()_\-–]*")
_BRACKETED = re.compile(r"\s*\(.*\)$")
_ADDRESS = re.compile(r"(?<!\S)(?:\S+@\S+|\S*(?:https?://|www\.)\S+)")
_PHONE_OR_EMAIL = re.compile(r"\d(?:[ ()-]*\d){6,}|\S@\S")

Key = tuple[str, ...]


class Redactor:
    """Replaces whole names. A name of one word is left, as “Will” may be no name at all.

    The longest name wins, so `others` keeps “Ann Smith Jones” from being taken for “Ann Smith”.
    """

    def __init__(self, replacements: Mapping[str, str], others: Iterable[str] = ()) -> None:
        self._names: dict[Key, tuple[str, str | None]] = {}
        for name, replacement in replacements.items():
            self._names |= {_key(form): (form, replacement) for form in _other_forms(name)}
        self._names |= {_key(name): (name, None) for name in others}
        self._names |= {_key(name): (name, new) for name, new in replacements.items()}
        self._longest = max(map(len, self._names), default=0)
        self._first_words = {key[0] for key in self._names if len(key) > 1}

    def __call__(self, text: str) -> str:
        parts, done = [], 0
        for start, end, replacement in self._find(text):
            if replacement is not None:
                ends_sentence = replacement.endswith(".") and text[end : end + 1] == "."
                parts += [text[done:start], replacement]
                done = end + ends_sentence
        return "".join([*parts, text[done:]])

    def has_part_of(self, names: Iterable[str], text: str) -> bool:
        """Whether a word of these names stands in the text, outside anyone's whole name."""
        wanted = {word for name in names for word in _key(name) if len(word) > 1}
        whole = [range(start, end) for start, end, _ in self._find(text)]
        return any(
            _fold(word[0]) in wanted and not any(word.start() in span for span in whole)
            for word in _WORD.finditer(text)
        )

    def _find(self, text: str) -> Iterator[tuple[int, int, str | None]]:
        # An email or web address would stop working with a name cut out of it.
        words = list(_WORD.finditer(_ADDRESS.sub(lambda found: "#" * len(found[0]), text)))
        folded = [_fold(word[0]) for word in words]
        done = 0
        for first, word in enumerate(words):
            if word.start() < done or folded[first] not in self._first_words:
                continue
            for last in range(min(first + self._longest, len(words)) - 1, first, -1):
                found = self._names.get(tuple(folded[first : last + 1]))
                if found and _run_together(text, words[first : last + 1]):
                    name, replacement = found
                    done = words[last].end()
                    if name[-1] in ".)" and text[done : done + 1] == name[-1]:
                        done += 1
                    yield word.start(), done, replacement
                    break


def has_contact(text: str) -> bool:
    """Whether the text seems to give a phone number or an email address."""
    return _PHONE_OR_EMAIL.search(text) is not None


def _run_together(text: str, words: list[re.Match[str]]) -> bool:
    return all(_WITHIN_A_NAME.fullmatch(text, a.end(), b.start()) for a, b in pairwise(words))


def _other_forms(name: str) -> set[str]:
    """Return the ways to write a name: “Ann Smith (tall)” is “Ann Smith” and “Smith, Ann”."""
    plain = _BRACKETED.sub("", name) or name
    surname, comma, given = plain.partition(", ")
    if comma:
        return {plain, f"{given} {surname}"}
    given, _, surname = plain.rpartition(" ")
    return {plain, f"{surname}, {given}"} if given else {plain}


def _key(name: str) -> Key:
    return tuple(_fold(word) for word in _WORD.findall(name))


def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return word if word == "," else "".join(filter(str.isalnum, letters))
