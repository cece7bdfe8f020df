"""A typed line, cut into the things that it says, and each of those from its label."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from league.readers import cells
from league.readers.readings import MAX_LENGTH, readings
from league.readers.typed.labels import is_plain
from league.readers.typed.words import DATE, HEADING, WEEKDAY, is_sentence
from league.text.names import tidy

_BRACKETS = r"\([^()]{0,120}\)"
_HARD_BREAK = re.compile(rf"{_BRACKETS}|(;|[•●▪■◦]| · )")
_SOFT_BREAK = re.compile(
    rf"""{_BRACKETS}|(?i-x:{DATE})|((?<=[,.!?])\ |(?<=[.!?]["”’])\ |(?<=[\d½)])\ [/|]\ (?=\D)
    |(?<=[\d½])[,.](?=[A-Z][a-z]+\ )|(?<=[\d½)])\ (?=(?:and|while|whilst|but)\ ))""",
    re.VERBOSE,
)
_HALF = re.compile(r"(?<=\d) (?:1/2|1⁄2)(?![\d/])")
_BULLET = re.compile(r"^(?:(?!#\d)[-–—*·>+►▶→✓#]+ ?(?=\w)|\(\d{1,3}\) |[a-z]\) )")
# A name does not run from one column into the next, as in “Premier<tab>Crown<tab>6”.
_NEXT_COLUMN = re.compile(
    r"(?<=[^\W\d])(?<!\b[Vv][Ss])(?: {0,2}\t| {3})\s*(?!V[Ss]\b)(?=(?:\d{1,3} )?[A-Z]\w)"
)
_LEADER = re.compile(r"(?<![._])[._]{2,}(?= ?[\d½])")
_SHORTENED = re.compile(
    r"\b(?:St|Mt|No|Def|Div|Wk|vs?|Mrs?|Dr|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Tues?|Weds?|Thurs?)\.$",
    re.I,
)
_MAYBE_SHORTENED = re.compile(r"\b(?:[A-Z]|Utd|Cons?|Soc|Rd|Inst|Lib)\.$", re.IGNORECASE)
_BYE = re.compile(r"(?:^|[ (])byes?[.)]?$|^byes?(?::| vs?\.? | [-–—] )", re.IGNORECASE)
_END_OF_A_LABEL = re.compile(
    rf"""(?:(?-x:{HEADING.pattern})
    | \b(?:results?|scores?|euchre\ league|were|was|follows)\b
    | \b(?:on|last|this)\ (?:{WEEKDAY}|(?-i:night|week|NIGHT|WEEK))\b
    | \b{WEEKDAY}(?=[,:])
    | ^(?:elsewhere|meanwhile|however|also|finally|and|but|while|whilst|then|yesterday|tonight)\b
    | ^(?:(?-i:F/?T)(?!\.)|full[ -]?time|(?:game|rd|rnd)\.?\ ?\d\d?)\b
    | \b\d\d?:[0-5]\d\b(?!:\d)
    | ^\w+ly, | ^(?:in|at|on)\ [^,]+,
    | (?-i:\b(?:are|is|finished|ended|reads?|saw|included?|being|night|evening|as|while|but
        |leaders|champions|holders|hosts|visitors)\b)
    | :(?!\d) | (?<!\ \d)(?<!\ \d\d)(?<!½)(?:\ [-–]+\ |—) | ^\([^()]*\) | (?P<comma>,\ )
    )[\ :,.)\]*–—-]*""",
    re.IGNORECASE | re.VERBOSE,
)
# Bounds on the work for each piece of a line, so that time keeps in step with its length.
_MOST_PIECES, _MOST_LABELS = 6, 10


def sayings(line: str) -> Iterator[tuple[str, str]]:
    """Each label, and the result that it leads to. What holds no result is all label."""
    for part in _split(_HARD_BREAK, line):
        text = tidy(_LEADER.sub(" ", _NEXT_COLUMN.sub(" - ", part)))
        text = _BULLET.sub("", cells.LIST_MARK.sub("", _HALF.sub("½", text)))
        for saying in _joined(list(_split(_SOFT_BREAK, text))):
            if any(map(str.isalnum, saying)):
                yield labelled(saying)


def is_bye(text: str) -> bool:
    return bool(_BYE.search(text.rstrip(","))) and not _is_scored(text)


def _split(breaks: re.Pattern[str], text: str) -> Iterator[str]:
    """Nothing breaks inside brackets."""
    start = 0
    for found in breaks.finditer(text):
        if found[1]:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def _joined(pieces: list[str]) -> Iterator[str]:
    """Commas and full stops part results, but also the two halves of one, or a note."""
    start = 0
    for end in range(1, len(pieces)):
        said = " ".join(pieces[start:end])
        if len(said) > MAX_LENGTH or end - start >= _MOST_PIECES or _ends(said, pieces, end):
            yield said
            start = end
    yield " ".join(pieces[start:])


def _ends(said: str, pieces: list[str], end: int) -> bool:
    following = pieces[end]
    is_a_heading = is_plain(said) and said[-3:].lower() != "st."  # the St. of 4 May St. Anne's
    if _SHORTENED.search(said) and not (is_a_heading and is_whole(following)):
        return False
    is_stopped = said.rstrip('"”’').endswith((".", "!", "?"))
    openings = [" ".join(pieces[end : end + count]) for count in (1, 2, 3)]
    if said.endswith(("!", "?")) and is_whole(following):
        return not said.endswith("Ho!")  # Westward Ho! Legion
    if is_plain(said):
        return is_stopped or is_plain(following) or any(map(is_whole, openings))
    if is_whole(said):
        if is_stopped and (is_sentence(following) or not _MAYBE_SHORTENED.search(said)):
            return True
        return is_plain(following) or any(map(is_whole, openings))
    name = re.split(r"[:,] | [-–—] ", said)[-1]
    if is_stopped and _MAYBE_SHORTENED.search(said):
        return is_sentence(name)
    if re.search(r"[\d½]\W?$", said) and is_whole(following):
        # After “Crown 6,”, “Globe 3 @ The Legion” is no fixture.
        alone, joined = (labelled(text)[1] for text in (following, f"{said} {following}"))
        return _is_scored(alone) or not _is_scored(joined)
    # “Cath. Club” runs on, but a sentence or a title of several words is over.
    is_a_half = re.search(r"[\d½]\.$|\d \w{1,4}\.$", said) and not is_sentence(name)
    return is_stopped and not (is_a_half or len(name) <= len("Cath."))


def _is_scored(text: str) -> bool:
    return any(reading.games for reading in readings(text))


def is_whole(text: str) -> bool:
    result = labelled(text)[1]
    # “Route 66 B 6” is half of a result, not Route against B.
    return is_bye(result) or any(
        "," not in reading.home and (len(reading.away) > 1 or len(reading.home) == 1)
        for reading in readings(result)
    )


@lru_cache(maxsize=64)
def labelled(text: str) -> tuple[str, str]:
    """The label is the longest opening that leaves a result, and holds none itself."""
    if len(text) > MAX_LENGTH or (is_plain(text) and not readings(HEADING.sub("", text))):
        return text, ""
    cut = 0
    for end in islice(_END_OF_A_LABEL.finditer(text), _MOST_LABELS):
        label, rest = text[cut : end.start()], text[end.end() :]
        if not is_plain(label):
            if readings(label) or (_is_scored(text[cut:]) and not _is_scored(rest)):
                break
            if end["comma"] and not is_sentence(label):  # Crown, Bodmin
                continue
        if _is_result(rest) and rest.lower().strip(".,") != "bye":
            cut = end.end()
    return (text[:cut].strip(), text[cut:]) if _is_result(text[cut:]) else (text, "")


def _is_result(text: str) -> bool:
    return is_bye(text) or bool(readings(text))
