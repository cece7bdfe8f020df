"""When two spellings are one name."""

import unicodedata

MAX_NAME_LENGTH = 80

_QUOTES = dict.fromkeys(map(ord, "'\"‘’“”`´[]"))


def tidy(name: str) -> str:
    """A name as it is kept: composed, single-spaced, and free of control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs")).strip()


def name_key(name: str) -> str:
    """Names with one key differ only in case, spacing or quotes."""
    return " ".join(tidy(name).casefold().translate(_QUOTES).split())
